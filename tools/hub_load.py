"""Simulated learners use the playground at once, on a real JupyterHub on loopback.

    sudo .venv/bin/python -m tools.hub_load ENVIRONMENT [LEARNERS]

ENVIRONMENT is the folder of an environment with the course and JupyterHub, readable by everyone.
This adds system accounts for the learners, and removes them afterwards. Each learner logs in with
a password and sends the kernel what a browser would, so a browser's drawing time is not counted.
"""

import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from http.cookiejar import CookieJar
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import numpy as np
import psutil
import websocket

from tools.browser import free_port, serving

CONFIG = Path(__file__).resolve().parent.parent / "deploy" / "jupyterhub_config.py"
PATIENCE = 300  # seconds
OPEN_PLAYGROUND = """
import json
from helpers import load_imdb
from helpers.panels.playground import Playground
panel = Playground(*load_imdb())
parts = {"view": panel.view, "stop": panel.worker.stop_button}
for n in (0, 1):
    parts |= {f"ping{n}": panel.worker.pings[n], f"pong{n}": panel.worker.pongs[n]}
print(json.dumps({name: part.model_id for name, part in (parts | panel.controls).items()}))
"""
# A control and the position it moves to: vocabulary 1,000, dimension 32, padding after, and back.
MOVES = [
    *[("vocab_size", 5), ("embedding_dim", 5), ("padding", 1)],
    *[("vocab_size", 9), ("embedding_dim", 4), ("padding", 0)],
]


@dataclass(frozen=True)
class Hub:
    address: str
    passwords: dict[str, str]  # of the class
    outsider: tuple[str, str]  # the name and password of an account that is not in the class
    process: psutil.Process


class Move(NamedTuple):
    feedback: float  # seconds until the picture first changed
    result: float  # seconds until training ended
    picture: str


@contextmanager
def running_hub(environment: Path, learners: int) -> Iterator[Hub]:
    """The configuration in deploy/, with free ports and throw-away accounts."""
    group = f"lab{secrets.token_hex(3)}"
    passwords = {f"{group}n{number}": secrets.token_hex() for number in range(learners + 1)}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        subprocess.run(["groupadd", group], check=True)
        stack.callback(subprocess.run, ["groupdel", group], check=True)
        for number, (name, password) in enumerate(passwords.items()):
            groups = ["--groups", group] if number < learners else []
            subprocess.run(["useradd", "-m", "-d", folder / name, *groups, name], check=True)
            stack.callback(_remove_account, name)
            subprocess.run(["chpasswd"], input=f"{name}:{password}", text=True, check=True)
        port, outsider = free_port(), passwords.popitem()
        command = [
            *(str(environment / "bin" / "jupyterhub"), f"--config={CONFIG}"),
            f"--JupyterHub.bind_url=http://127.0.0.1:{port}",
            f"--JupyterHub.hub_bind_url=http://127.0.0.1:{(hub_port := free_port())}",
            f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{free_port()}",
        ]
        path = f"{environment / 'bin'}{os.pathsep}{os.environ['PATH']}"
        variables = os.environ | {"EMBEDDING_LAB_GROUP": group, "PATH": path}
        server = stack.enter_context(serving(command, hub_port, cwd=folder, env=variables))
        hub = Hub(f"http://127.0.0.1:{port}", passwords, outsider, psutil.Process(server.pid))
        _wait_for(Learner(hub, ""), "/hub/health")
        yield hub


def _remove_account(name: str) -> None:
    """The Hub stops its servers, but their kernels may take a moment longer."""
    theirs = [p for p in psutil.process_iter(["username"]) if p.info["username"] == name]
    for process in psutil.wait_procs(theirs, timeout=15)[1]:
        process.kill()
    subprocess.run(["userdel", "--force", name], check=True)


def _wait_for(learner: "Learner", path: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            learner.request(path)
            return
        except OSError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.5)


class Learner:
    """One browser: its cookies, and its connection to one kernel."""

    def __init__(self, hub: Hub, name: str) -> None:
        self.hub, self.name, self.cookies = hub, name, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def request(self, path: str, body: str | None = None) -> str:
        """GET, or POST if there is a body."""
        tokens = [c for c in self.cookies if c.name == "_xsrf" and path.startswith(c.path)]
        headers = {"X-XSRFToken": str(tokens[0].value)} if tokens else {}
        request = Request(self.hub.address + path, body.encode() if body else None, headers)
        with self.opener.open(request, timeout=PATIENCE) as response:
            return response.read().decode()

    def log_in(self, password: str) -> None:
        self.request("/hub/login")
        self.request("/hub/login", urlencode({"username": self.name, "password": password}))

    def start_kernel(self) -> None:
        home = f"/user/{self.name}"
        self.request(f"/hub/api/users/{self.name}/server/progress")  # ends when the server is up
        self.request(f"{home}/lab")
        kernel = json.loads(self.request(f"{home}/api/kernels", "{}"))["id"]
        self.socket = websocket.create_connection(
            f"{self.hub.address.replace('http', 'ws')}{home}/api/kernels/{kernel}/channels",
            cookie="; ".join(f"{c.name}={c.value}" for c in self.cookies if c.path == f"{home}/"),
            timeout=PATIENCE,
            http_no_proxy=["127.0.0.1"],
            skip_utf8_validation=True,  # it is done in Python, and would dwarf what is measured
        )

    def run(self, code: str) -> str:
        """Run a cell, and return what it printed."""
        sent, printed = (
            self._send("execute_request", {"code": code, "silent": False, "stop_on_error": False}),
            "",
        )
        for message in self._messages():
            content = message["content"]
            if message["parent_header"].get("msg_id") != sent:
                continue
            if message["msg_type"] == "error":
                raise RuntimeError(f"{content['ename']}: {content['evalue']}")
            printed += content["text"] if content.get("name") == "stdout" else ""
            if content.get("execution_state") == "idle":
                break
        return printed

    def open_playground(self) -> None:
        self.widgets = json.loads(self.run(OPEN_PLAYGROUND))
        self._set("pong1", value=1)

    def move(self, control: str, position: int) -> Move:
        """Move a control, and answer each ping as a browser does, until training ends."""
        names = {model: name for name, model in self.widgets.items()}
        started, pictures = time.perf_counter(), []
        self._set(control, index=position)
        for message in self._messages():
            name = names.get(message["content"].get("comm_id"), "")
            state = message["content"].get("data", {}).get("state", {})
            if name.startswith("ping"):
                self._set(name.replace("ping", "pong"), value=state["value"])
            elif name == "view":
                pictures.append((time.perf_counter() - started, state["value"]))
            elif name == "stop" and state.get("disabled") and pictures:
                break
        return Move(pictures[0][0], *pictures[-1])

    def _set(self, widget: str, **state: Any) -> None:
        data = {"method": "update", "state": state, "buffer_paths": []}
        self._send("comm_msg", {"comm_id": self.widgets[widget], "data": data})

    def _send(self, kind: str, content: dict[str, Any]) -> str:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": self.name}
        message = {"header": header | {"version": "5.3"}, "parent_header": {}, "metadata": {}}
        self.socket.send(json.dumps(message | {"channel": "shell", "content": content}))
        return header["msg_id"]

    def _messages(self) -> Iterator[dict[str, Any]]:
        while True:
            yield json.loads(self.socket.recv())


@contextmanager
def at_the_playground(hub: Hub) -> Iterator[list[Learner]]:
    """The whole class logs in and opens the playground at the same moment."""

    def arrive(name: str) -> Learner:
        learner = Learner(hub, name)
        learner.log_in(hub.passwords[name])
        learner.start_kernel()
        stack.enter_context(closing(learner.socket))
        learner.open_playground()
        return learner

    with ExitStack() as stack, ThreadPoolExecutor(len(hub.passwords)) as pool:
        yield list(pool.map(arrive, hub.passwords))


def play(learners: list[Learner]) -> list[list[Move]]:
    """Everyone makes all the moves at once, with no pause to think."""
    with ThreadPoolExecutor(len(learners)) as pool:
        return list(pool.map(lambda learner: [learner.move(*move) for move in MOVES], learners))


def _report(label: str, played: list[list[Move]]) -> None:
    for field in ("feedback", "result"):
        seconds = [getattr(move, field) for moves in played for move in moves]
        print(f"{label}, {field}: median {np.median(seconds):.2f} s, worst {max(seconds):.2f} s")


def main(environment: Path, count: int) -> None:
    with running_hub(environment, count) as hub:
        started = time.perf_counter()
        with at_the_playground(hub) as learners:
            print(f"{count} logins to {count} first results: {time.perf_counter() - started:.0f} s")
            _report(f"{count} at once", play(learners))
            _report("1 alone", play(learners[:1]))
            processes = [hub.process, *hub.process.children(recursive=True)]
            for name in [hub.process.username(), *hub.passwords]:
                used = [p.memory_full_info() for p in processes if p.username() == name]
                resident, share = sum(m.rss for m in used) / 1e6, sum(m.pss for m in used) / 1e6
                print(f"{name}: {resident:,.0f} MB resident, {share:,.0f} MB proportional (PSS)")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 6)
