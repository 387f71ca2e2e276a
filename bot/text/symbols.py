"""The letters by which textbooks write common quantities."""

_CONVENTIONS = """
A area, amplitude, mass number, absorbance, assets
a acceleration
B magnetic field, flux density
b base, breadth, intercept
C capacitance, circumference, consumption, cost, concentration
c speed of light, concentration, specific heat capacity, specific heat, hypotenuse, intercept, wave speed
d distance, diameter, displacement, depth, density
E energy, electric field, emf, young modulus
e extension
F force, future value
f frequency, focal length
G gravitational constant, gibbs energy, free energy, government spending
g gravity, gravitational field strength, acceleration due to gravity, gravitational acceleration
H enthalpy
h height, planck constant, depth
I current, moment of inertia, intensity, investment, interest
k spring constant, rate constant, boltzmann constant, stiffness
L angular momentum, length, latent heat, inductance
l length
M molar mass, imports, money supply, magnification, molarity
m mass, gradient, slope
N population size, number of turns, number of particles
n moles, number of moles, amount, sample size, refractive index, number of periods, number of years
P power, pressure, price, principal, perimeter, probability
p momentum, pressure, probability, price
Q charge, heat, quantity, heat energy, flow
q charge, heat
R resistance, gas constant, revenue, radius
r radius, rate, interest rate, distance, separation
S entropy, savings, supply
s displacement, distance, speed, side, standard deviation
T temperature, period, time period, tension, taxes
t time
U internal energy, potential energy
u initial velocity, initial speed
V voltage, volume, potential difference
v velocity, speed, final velocity, final speed, wave speed
W work, work done, weight
w width
X exports
x value, observation, score, raw score, extension, displacement
Y income, output
α significance level, angular acceleration
ε strain, emf
η efficiency, viscosity
θ angle
λ wavelength, decay constant
μ mean, population mean, average, coefficient of friction
ν frequency
ρ density, resistivity
σ standard deviation, sd, stress
τ torque
Φ flux
ω angular velocity, angular speed, angular frequency
"""

MEANINGS = {line[0]: tuple(line[2:].split(", ")) for line in _CONVENTIONS.strip().splitlines()}
GREEK = dict(
    zip(
        "alpha beta gamma delta epsilon eta theta lambda mu nu pi rho sigma tau phi omega".split(),  # noqa: SIM905
        "αβγΔεηθλμνπρστφω",
        strict=True,
    )
)
