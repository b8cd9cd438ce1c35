"""Uploads, asks and follows up with PyPI's a2a-sdk 0.3.26, streaming and blocking."""

import asyncio
import base64
import sys
from pathlib import Path
from uuid import uuid4

import httpx
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory
from a2a.types import FilePart, FileWithBytes, Message, Role, TaskState, TextPart


async def main(url: str, token: str, pdf: str) -> None:
    file = FilePart(file=FileWithBytes(name="agreement.pdf", bytes=base64.b64encode(Path(pdf).read_bytes()).decode()))
    http = httpx.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60)
    card = await A2ACardResolver(http, url).get_agent_card()
    for streaming in [True, False]:
        client = ClientFactory(ClientConfig(httpx_client=http, streaming=streaming)).create(card)
        session = None
        for question, files, fact in [("What is the late interest?", [file], "1.5%"), ("And mediation?", [], "mediation")]:
            parts = [TextPart(text=question), *files]
            message = Message(message_id=uuid4().hex, role=Role.user, parts=parts, context_id=session)
            task, _ = [event async for event in client.send_message(message)][-1]
            session = task.context_id
            text, data = (part.root for part in task.artifacts[0].parts)
            print(streaming, text.text)
            assert task.status.state == TaskState.completed and fact in text.text and task.artifacts[0].metadata["1"]
            assert data.data["citations"][0]["doc"] == "agreement.pdf"


asyncio.run(main(*sys.argv[1:]))
