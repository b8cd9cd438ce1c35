"""Uploads, asks and follows up with PyPI's a2a-sdk 1.x, on both bindings, streaming and blocking."""

import asyncio
import itertools
import sys
from pathlib import Path
from uuid import uuid4

import httpx
from a2a.client import ClientConfig, create_client
from a2a.types import Message, Part, Role, SendMessageRequest


async def main(url: str, token: str, pdf: str) -> None:
    file = Part(raw=Path(pdf).read_bytes(), filename="agreement.pdf")
    for binding, streaming in itertools.product(["JSONRPC", "HTTP+JSON"], [True, False]):
        http = httpx.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60)
        config = ClientConfig(httpx_client=http, streaming=streaming, supported_protocol_bindings=[binding])
        client = await create_client(url, config)
        session = ""
        for question, files, fact in [("What is the late interest?", [file], "1.5%"), ("And mediation?", [], "mediation")]:
            parts = [Part(text=question), *files]
            message = Message(message_id=uuid4().hex, role=Role.ROLE_USER, parts=parts, context_id=session)
            events = [event async for event in client.send_message(SendMessageRequest(message=message))]
            session = events[0].task.context_id
            artifact = events[-2].artifact_update.artifact if streaming else events[0].task.artifacts[0]
            print(binding, streaming, artifact.parts[0].text)
            assert fact in artifact.parts[0].text and len(artifact.metadata["1"]) > 0
            assert artifact.parts[1].data.struct_value["citations"][0]["doc"] == "agreement.pdf"


asyncio.run(main(*sys.argv[1:]))
