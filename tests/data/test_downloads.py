"""Downloads, against a server on loopback that can misbehave."""

import errno
import hashlib
import io
import os
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pooch
import pytest

from helpers.cli import main
from helpers.data import downloads
from helpers.data.downloads import DataUnavailable, Download, fetch

CONTENT = bytes(range(256)) * 400
HALF = len(CONTENT) // 2


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        if server.fault == "missing":
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(CONTENT[:HALF])
        server.go_on.wait(60)
        if server.fault != "cut":
            self.wfile.write(bytes(HALF) if server.fault == "changed" else CONTENT[HALF:])

    def do_HEAD(self):
        self.server.requests.append(self.path)
        self.send_error(403)

    def log_message(self, *_):
        pass


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("EMBEDDING_LAB_DATA", str(tmp_path / "class data"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(pooch, "os_cache", lambda name: tmp_path / "own cache")
    return tmp_path / "class data"


@pytest.fixture
def server(folder, monkeypatch):
    """Every entry of DOWNLOADS points here."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.fault, server.requests, server.go_on = None, [], threading.Event()
        server.address = f"http://127.0.0.1:{server.server_port}"
        server.go_on.set()
        for name in downloads.DOWNLOADS:
            url, checksum = f"{server.address}/{name}", hashlib.sha256(CONTENT).hexdigest()
            monkeypatch.setitem(
                downloads.DOWNLOADS, name, Download(url, checksum, 1, (f"{name}.zip", name))
            )
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.go_on.set()
        server.shutdown()


def another_kernel():
    code = f"""from helpers.data.downloads import *
DOWNLOADS["sentences"] = {downloads.DOWNLOADS["sentences"]!r}
print("asking", flush=True)
print(fetch("sentences").stat().st_size)"""
    return subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True)


def files(folder):
    """Every file but the locks, which some systems leave behind."""
    return [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"]


def failure(folder):
    with pytest.raises(DataUnavailable) as caught:
        fetch("sentences")
    assert files(folder) == []
    assert downloads.DOWNLOADS["sentences"].url in str(caught.value)
    return str(caught.value)


def test_a_file_is_downloaded_once_and_everyone_can_read_it(server, folder):
    assert fetch("sentences") == fetch("sentences") == folder / "sentences.zip"
    assert [path.read_bytes() for path in files(folder)] == [CONTENT]
    assert fetch("sentences").stat().st_mode & 0o044 == 0o044
    assert server.requests == ["/sentences"]


def test_a_file_put_there_under_another_known_name_is_used(server, folder):
    (folder / "sentences").mkdir(parents=True)
    assert fetch("sentences") == folder / "sentences"
    assert server.requests == []


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("changed", "checksum is wrong"), ("cut", "connection was cut"), ("missing", "error 404")],
)
def test_a_bad_download_is_explained_and_can_be_tried_again(server, folder, fault, cause):
    server.fault = fault
    message = failure(folder)
    assert cause in message and str(folder) in message
    server.fault = None
    assert fetch("sentences").read_bytes() == CONTENT


def test_no_network(server, folder):
    server.shutdown()
    server.server_close()
    assert "no network" in failure(folder)


def test_on_kaggle_the_advice_is_to_attach_the_file(server, folder, monkeypatch, tmp_path):
    monkeypatch.setenv("KAGGLE_KERNEL_RUN_TYPE", "Interactive")
    monkeypatch.setenv("EMBEDDING_LAB_KAGGLE_INPUT", str(tmp_path / "input"))
    server.fault = "cut"
    assert "attach" in failure(folder)
    attached = tmp_path / "input" / "datasets" / "someone" / "sentences"
    attached.mkdir(parents=True)
    assert fetch("sentences") == attached


def test_a_full_disk(server, folder, monkeypatch):
    class NearlyFull(io.FileIO):
        def write(self, chunk):
            if self.tell() > HALF:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return super().write(chunk)

    monkeypatch.setattr(pooch.downloaders, "open", NearlyFull, raising=False)
    assert "disk is full" in failure(folder)


def test_a_killed_download_is_never_used_and_is_cleared_away(server, folder):
    server.go_on.clear()
    with another_kernel() as kernel:
        while not any(path.stat().st_size for path in files(folder)):
            assert kernel.poll() is None
            time.sleep(0.01)
        kernel.kill()
    assert downloads.find("sentences.zip") is None
    server.go_on.set()
    fetch("sentences")
    assert [path.read_bytes() for path in files(folder)] == [CONTENT]


def test_many_kernels_on_an_empty_folder_share_one_download(server, folder):
    server.go_on.clear()
    kernels = [another_kernel() for _ in range(6)]
    assert [kernel.stdout.readline() for kernel in kernels] == ["asking\n"] * 6
    server.go_on.set()
    assert [int(kernel.communicate()[0]) for kernel in kernels] == [len(CONTENT)] * 6
    assert [path.read_bytes() for path in files(folder)] == [CONTENT]
    assert server.requests == ["/sentences"]


def test_a_read_only_folder_is_read_and_what_it_lacks_goes_to_the_cache(server, folder):
    shared = fetch("movielens")
    before = sorted(folder.iterdir())
    folder.chmod(0o555)
    assert fetch("movielens") == shared
    assert fetch("sentences") == folder.parent / "own cache" / "sentences.zip"
    assert sorted(folder.iterdir()) == before


def test_a_shared_folder_is_filled_even_if_the_teacher_has_a_copy(server, folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delenv("EMBEDDING_LAB_DATA")
        assert fetch("sentences").parent.name == "own cache"
    assert fetch("sentences").parent == folder


def test_minilm_says_what_to_do_when_the_hub_refuses(server, folder):
    command = "import sys, helpers.cli; sys.exit(helpers.cli.main(['fetch', 'minilm']))"
    variables = os.environ | {"HF_ENDPOINT": server.address, "HF_HUB_OFFLINE": "0"}
    variables["HF_HOME"] = str(folder.parent / "hub cache")
    done = subprocess.run(
        [sys.executable, "-c", command], env=variables, capture_output=True, text=True
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "Could not download all-MiniLM-L6-v2" in done.stderr
    assert str(folder / "all-MiniLM-L6-v2") in done.stderr
    assert any("vocab.txt" in path for path in server.requests)
    assert downloads.find_minilm() is None


@pytest.fixture
def minilm(folder):
    (folder / downloads.MINILM_FOLDER).mkdir(parents=True)
    for name in ("vocab.txt", "model.safetensors"):
        Path(folder, downloads.MINILM_FOLDER, name).touch()


def test_the_command_fetches_glove_only_when_named(server, minilm, capsys):
    assert main(["fetch"]) == 0
    assert server.requests == ["/imdb-test", "/sentences", "/movielens"]
    assert downloads.MINILM_FOLDER in capsys.readouterr().out
    assert main(["fetch", "glove"]) == 0
    assert server.requests[3:] == ["/glove"]


def test_the_command_tries_every_download_before_it_fails(server, minilm, capsys):
    server.fault = "missing"
    assert main(["fetch"]) == 1
    assert capsys.readouterr().err.count("error 404") == 3
