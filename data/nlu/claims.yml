# Claims to be checked against the notes.
# Model-written and model-labelled. docs/understanding.md explains the metadata.
version: "3.1"

nlu:
  - intent: check_claim
    metadata: {act: directive, when: [idle, offered, rating, graded, awaiting, confirming, lesson], unmarked: true}
    examples: |
      - is it true that bats are blind
      - is it true that a contract must be in writing
      - is it true that the liver stores glycogen?
      - Is it true that raising interest rates lowers inflation?
      - is it true that binary search needs a sorted list
      - is it true the Normans invaded in 1166
      - is it correct that electrons are heavier than protons
      - is it right that intention can be inferred from foresight
      - is it correct to say that all acids contain oxygen
      - would it be fair to say that the war was caused by alliances
      - is it the case that larger samples reduce bias
      - am I right that the mean is sensitive to outliers
      - am I correct in thinking that insulin raises blood sugar
      - am I right in saying a tort needs a contract
      - have I got this right: demand falls when price rises
      - did I understand correctly that enzymes get used up
      - do I have it right that the senate ratifies treaties
      - true or false: sound travels faster in water
      - true or false, a stack is first in first out
      - check this: meiosis makes two identical cells
      - fact check: Napoleon died on Elba
      - verify that the derivative of sine is cosine
      - can you confirm that red cells have no nucleus
      - confirm this for me, a minor can't be sued
      - please check my statement that GDP includes imports
      - tell me if this is right: heat flows from cold to hot
      - does my notes agree that the treaty was signed in 1919
      - so basically the heart is two pumps, right?
      - so basically you need both the act and the intent, right
      - so basically a bond is a loan yeah?
      - so basically it just averages the neighbours?
      - so essentially the model memorises the data, correct?
      - so it's the pressure that drives it, not the temperature, right
      - so what you're saying is that silence can't be acceptance?
      - so in short, more supply means lower prices?
      - so that means the defendant has to prove it?
      - so the bigger the mass the slower it accelerates, yes?
      - so a virus isn't really a cell, is that right
      - so then recklessness is enough for murder?
      - so if I understand correctly, the kidneys make the hormone
      - so it always converges, doesn't it
      - ok so plants only respire at night, right?
      - wait so the current is the same everywhere in series?
      - basically, inflation is good for borrowers, no?
      - in other words the court can strike down any law?
      - meaning the test has more false positives, right?
      - the capital of australia is sydney, right?
      - DNA is single stranded, isn't it
      - antibiotics kill viruses too, don't they?
      - a monopoly produces less than a competitive market, correct?
      - an offer can be revoked at any time before acceptance, yeah?
      - water is densest at four degrees, true?
      - quicksort is always n log n right
      - the left ventricle pumps to the lungs, is that right?
      - photons have mass. true?
      - duress is no defence to murder, am I right
      - stemming always gives real words, doesn't it?
      - light bends toward the normal in glass - correct?
      - my friend says the moon has no gravity, is that true
      - my lecturer said that taxes always reduce welfare, is that so?
      - I read that neurons never regenerate. Is that accurate?
      - someone told me you can't patent software, true?
      - I heard that glass is a liquid, is that right
      - I think the answer is that sodium is pumped out, am I wrong?
      - I wrote in my essay that Rome fell in 476, is that ok
      - correct me if I'm wrong, but a tariff helps consumers
      - just checking: the median is the middle value?
      - just to be sure, an isotope has a different number of protons?
      - to double check, the burden is on the prosecution?
      - isn't it true that metals are all solid
      - surely a catalyst changes the equilibrium?
      - izzit true tht the sun is a planet
      - is it tru that u need intent for assault
      - so like a lien is basically a right to hold stuff right
      - Would I be correct in assuming that the Treaty binds all members?
      - 光合作用发生在线粒体里，对吗
      - 是不是说利率越高投资越少
      - let me explain it and you tell me what I missed: the heart has four chambers and the right side pumps blood to the body
      - here's my explanation, tell me what's wrong: a contract needs an offer and an acceptance, and both sides have to give something
      - check my understanding: gradient descent moves the weights uphill and the learning rate sets the step
      - my summary is that tariffs raise prices and cut imports. did I miss anything?
      - I'll explain and you correct me. Osmosis is water moving from low to high solute through a membrane.

  - intent: check_claim
    metadata: {act: constative, when: [idle, graded, lesson], unmarked: true}
    examples: |
      - so basically the enzyme lowers the energy needed
      - so basically it's a tax on being poor
      - so the point is that nobody can profit from their own wrong
      - in other words, the sample has to be random
      - as I understand it, the central bank sets the rate and the other banks follow
      - my understanding is that a gene codes for one protein
      - the way I see it, momentum is conserved but energy isn't
      - I think that mitosis produces four cells
      - I believe the statute of limitations is six years
      - I thought the pancreas made insulin and glucagon
      - I'm pretty sure that the function has to be continuous
      - from what I remember the king dissolved parliament in 1629
      - in my own words, elasticity is how much demand reacts to price
      - Mitochondria make ATP by respiration.
      - A tort is a civil wrong that causes someone loss.
      - Inflation happens when too much money chases too few goods.
      - The Treaty of Versailles blamed Germany for the war and made it pay reparations.
      - Photosynthesis takes in carbon dioxide and water and gives out glucose and oxygen, using light.
      - For negligence you need a duty, a breach, and damage that was caused by the breach.
      - A hash table turns the key into an index, so lookups take constant time.
      - Alpha particles are stopped by paper and gamma rays need lead.
      - First the DNA unzips, then each strand is copied, and you end up with two molecules.
      - overfitting is when the model learns the noise and does badly on new data
      - the kidneys filter blood and the bladder makes urine
      - strict liability means you don't need to prove intent
      - an acid donates protons and a base accepts them
      - ok so the idea is you split the data, train on one part and test on the other
      - ok here goes: a market clears when supply equals demand, and a price floor makes a shortage
      - you add up the values and divide by how many there are, and that gives the variance
      - veins carry blood away from the heart

  - intent: offer_explanation
    metadata: {act: directive}
    examples: |
      - let me explain it and you tell me what I missed
      - let me explain [photosynthesis](topic) to you
      - can I explain it back to you
      - let me try explaining [consideration](topic) in my own words
      - check my understanding of [inflation](topic)
      - listen to my explanation and correct me
      - can I tell you what I know about [mitosis](topic) and you fill the gaps
      - let me teach it to you
      - let me say it back and you check it
      - can I summarise it myself and you tell me if it's right
      - hear me out on [entropy](topic) and point out my mistakes
      - let's do the feynman technique on [osmosis](topic)
      - mark my explanation of the [water cycle](topic)
      - i wanna explain it myself
      - let me recap it in my own words
      - can you check if I describe [negligence](topic) properly
      - May I attempt an explanation for you to assess?
      - I explain, you correct, ok?
      - can I check something with you
      - fact check me

  - intent: offer_explanation
    metadata: {act: commissive}
    examples: |
      - I'll explain it and you say what's missing
      - I'm going to explain [supply and demand](topic) and you grade me
      - I'll put it in my own words, tell me if I've got it
      - I'll try to explain [recursion](topic) back to you
      - I'll tell you what I remember and you spot the holes
