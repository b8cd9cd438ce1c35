"""Asks and follows up with the MCP SDK's Python client."""

import asyncio
import os
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def main(cli: str) -> None:
    server = StdioServerParameters(command="node", args=[cli, "mcp"], env=dict(os.environ))
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        history = []
        for question, fact in [("What is the late interest?", "1.5%"), ("And mediation?", "mediation")]:
            answer = (await session.call_tool("ask", {"question": question, "history": history})).structured_content
            print(answer["answer"])
            assert any(fact in citation["quote"] for citation in answer["citations"])
            history += [{"role": "user", "content": question}, {"role": "assistant", "content": answer["answer"]}]


asyncio.run(main(sys.argv[1]))
