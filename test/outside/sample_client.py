"""Types into the A2A v0.1.0 sample's own command line: a PDF, a question, a follow-up, with push notifications."""

import atexit
import signal
import subprocess
import sys
import time

url, pdf = sys.argv[1:]
command = [sys.executable, "-u", "-m", "hosts.cli", "--agent", url, "--use_push_notifications", "true"]
client = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
atexit.register(client.kill)
signal.signal(signal.SIGALRM, lambda *_: sys.exit("The client did not finish."))
signal.alarm(90)
lines = []


def type_then_wait(typed: str, *wanted: list[str]) -> None:
    """Waits, for each list in `wanted`, for a line that holds all its pieces."""
    client.stdin.write(typed)
    client.stdin.flush()
    start = len(lines)
    while not all(any(all(piece in line for piece in pieces) for line in lines[start:]) for pieces in wanted):
        lines.append(client.stdout.readline())
        print(lines[-1], end="")
        assert lines[-1] and "verification failed" not in lines[-1] and "error" not in lines[-1], lines[-1]


type_then_wait("", ["listener started"])
time.sleep(3)  # It says so before it listens.
for typed, fact in [(f"What interest is charged on late payments?\n{pdf}\n\n", "1.5%"), ("And disputes?\n\n", "ispute")]:
    # The client prints a notification, as a Python dictionary, only once its verifier has accepted it.
    type_then_wait(typed, ["stream event", '"artifact"', fact], ['"final":true'], ["'completed'", fact])
client.communicate(":q\n", timeout=20)
