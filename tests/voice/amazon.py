"""A stand-in for Amazon: a certificate authority of its own, and a device that signs its requests."""

import base64
import json
import uuid
from datetime import timedelta
from functools import cache

import httpx
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from bot.channels.alexa.skill import PATH, Skill
from bot.channels.alexa.verification import SIGNER, Verifier
from bot.channels.channel import Channel
from bot.channels.server import build_app
from bot.store.schema import utcnow

SKILL_ID = "amzn1.ask.skill.test"
CHAIN_URL = "https://s3.amazonaws.com/echo.api/chain.pem"


@cache
def key_of(name):
    return rsa.generate_private_key(65537, 2048)


def certify(name, issuer, *, authority=False, days=(-1, 1)):
    def named(text):
        return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, text)])

    start, end = (utcnow() + timedelta(days=offset) for offset in days)
    key = key_of(name).public_key()
    builder = (
        x509.CertificateBuilder(named(issuer), named(name), key, x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(end)
        .add_extension(x509.BasicConstraints(authority, None), critical=True)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(key_of(issuer).public_key()), False)
        .add_extension(x509.KeyUsage(True, *[False] * 4, authority, *[False] * 3), critical=True)
    )
    if not authority:
        builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), False)
        builder = builder.add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
    return builder.sign(key_of(issuer), hashes.SHA256())


def pem(*chain):
    return b"".join(certificate.public_bytes(serialization.Encoding.PEM) for certificate in chain)


class Amazon:
    """Publishes a chain, in memory: nothing is sent over a network."""

    def __init__(self):
        self.root = certify("Root", "Root", authority=True)
        self.middle = certify("Middle", "Root", authority=True)
        self.published = {"content": pem(certify(SIGNER, "Middle"), self.middle), "status_code": 200}
        self.fetched = []
        self.transport = httpx.MockTransport(self._serve)

    def _serve(self, request):
        self.fetched.append(str(request.url))
        return httpx.Response(**self.published)

    def verifier(self):
        return Verifier(SKILL_ID, [self.root], self.transport)


def body_of(request, *, user="someone", attributes=None, skill=SKILL_ID, at=None):
    caller = {"application": {"applicationId": skill}, "user": {"userId": user}}
    stamp = (at or utcnow()).strftime("%Y-%m-%dT%H:%M:%SZ")
    envelope = {
        "version": "1.0",
        "session": {"new": not attributes, "sessionId": "session", "attributes": attributes, **caller},
        "context": {"System": caller},
        "request": {"requestId": str(uuid.uuid4()), "timestamp": stamp, "locale": "en-US", **request},
    }
    return json.dumps(envelope).encode()


def headers_for(body, signer=SIGNER, url=CHAIN_URL):
    signature = key_of(signer).sign(body, padding.PKCS1v15(), hashes.SHA256())
    return {"Signature-256": base64.b64encode(signature).decode(), "SignatureCertChainUrl": url}


class Echo:
    """A new user's device, talking to the skill in the real application. It is patient by default."""

    def __init__(self, tutor, deadline=300):
        app = build_app(tutor, [Channel(routes=[Skill(tutor, Amazon().verifier(), deadline).route])])
        self.client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1")
        self.user = f"amzn1.ask.account.{uuid.uuid4().hex}".ljust(255, "A")
        self.attributes = {}
        self.response = {}

    async def post(self, body, headers=None):
        return await self.client.post(PATH, content=body, headers=headers or headers_for(body))

    async def send(self, **request):
        answer = await self.post(body_of(request, user=self.user, attributes=self.attributes))
        assert len(answer.content) < 24_000
        data = answer.raise_for_status().json()
        self.attributes, self.response = data.get("sessionAttributes", {}), data["response"]
        return self.response.get("outputSpeech", {}).get("text")

    async def launch(self):
        self.attributes = {}
        return await self.send(type="LaunchRequest")

    async def intent(self, name, **values):
        slots = {slot: {"name": slot, "value": value} for slot, value in values.items()}
        return await self.send(type="IntentRequest", intent={"name": name, "slots": slots})

    async def say(self, words):
        """Free words, which a device delivers only into a slot that the skill elicits."""
        (directive,) = self.response["directives"]
        assert directive["type"] == "Dialog.ElicitSlot"
        return await self.intent(directive["updatedIntent"]["name"], **{directive["slotToElicit"]: words})
