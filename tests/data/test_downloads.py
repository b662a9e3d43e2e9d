"""Downloads, against a server on loopback that can misbehave."""

import errno
import hashlib
import io
import os
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import threading
import time
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pooch
import pytest

from helpers import cli
from helpers.cli import main
from helpers.data import downloads
from helpers.data.downloads import DataUnavailable, Download, fetch
from helpers.data.extras import load_banking77

CONTENT = bytes(range(256)) * 400
HALF = len(CONTENT) // 2
BANKING = downloads.DOWNLOADS["banking77"]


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
        if self.server.fault == "refusing":
            self.send_error(403)
            return
        self.send_response(200)  # as the Hugging Face hub does
        self.send_header("Content-Length", str(len(CONTENT)))
        self.send_header("X-Repo-Commit", downloads.MINILM_REVISION)
        self.send_header("ETag", '"anything"')
        self.end_headers()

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


def another_kernel(then='print(fetch("sentences").stat().st_size)', **options):
    code = f"""from helpers.data.downloads import *
DOWNLOADS["sentences"] = {downloads.DOWNLOADS["sentences"]!r}
print("asking", flush=True)
{then}"""
    command = [sys.executable, "-c", code]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)


def wait_for_first_bytes(kernel, folder):
    while not any(path.stat().st_size for path in files(folder)):
        assert kernel.poll() is None
        time.sleep(0.01)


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


@pytest.fixture
def untrusted(folder, tmp_path):
    """The address of a server whose certificate nobody has signed."""
    if not shutil.which("openssl"):
        pytest.skip("Making a certificate needs openssl.")
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out certificate"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"https://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_certificate_failure_is_named(untrusted, folder, monkeypatch):
    moved = replace(downloads.DOWNLOADS["sentences"], url=f"{untrusted}/sentences")
    monkeypatch.setitem(downloads.DOWNLOADS, "sentences", moved)
    for message in (failure(folder), minilm_failure(untrusted, folder)):
        assert "certificate" in message and "no network" not in message


def test_on_kaggle_the_advice_is_to_attach_the_file(server, folder, monkeypatch, tmp_path):
    monkeypatch.setenv("KAGGLE_KERNEL_RUN_TYPE", "Interactive")
    monkeypatch.setenv("EMBEDDING_LAB_KAGGLE_INPUT", str(tmp_path / "input"))
    server.fault = "cut"
    assert "attach" in failure(folder)
    attached = tmp_path / "input" / "datasets" / "someone" / "sentences"
    attached.mkdir(parents=True)
    assert fetch("sentences") == attached


def test_an_unforeseen_error_is_not_blamed_on_the_network(server, folder, monkeypatch):
    monkeypatch.setattr(pooch, "HTTPDownloader", lambda **_: 1 / 0)
    message = failure(folder)
    assert "ZeroDivisionError" in message and "no network" not in message


def test_minilm_with_no_network(folder):
    with socket.socket() as closed:  # bound, and not listening
        closed.bind(("127.0.0.1", 0))
        assert "no network" in minilm_failure(f"http://127.0.0.1:{closed.getsockname()[1]}", folder)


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
        wait_for_first_bytes(kernel, folder)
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


def minilm_failure(address, folder):
    command = "import sys, helpers.cli; sys.exit(helpers.cli.main(['fetch', 'minilm']))"
    variables = os.environ | {"HF_ENDPOINT": address, "HF_HUB_OFFLINE": "0"}
    variables["HF_HUB_ETAG_TIMEOUT"] = "1500000000"  # as some mirrors ask
    variables["HF_HOME"] = str(folder.parent / "hub cache")
    done = subprocess.run(
        [sys.executable, "-c", command], env=variables, capture_output=True, text=True
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr
    return done.stderr


def test_minilm_says_what_to_do_when_the_hub_refuses(server, folder):
    server.fault = "refusing"
    message = minilm_failure(server.address, folder)
    assert "Could not download all-MiniLM-L6-v2" in message
    assert str(folder / "all-MiniLM-L6-v2") in message
    assert any("vocab.txt" in path for path in server.requests)
    assert downloads.locate("minilm") is None


def test_minilm_is_asked_for_by_revision_and_other_bytes_are_thrown_away(server, folder):
    assert "checksum is wrong" in minilm_failure(server.address, folder)
    asked = [path for path in server.requests if "MiniLM" in path]
    assert asked and all(f"/resolve/{downloads.MINILM_REVISION}/" in path for path in asked)
    assert files(folder) == []


@pytest.mark.slow
def test_the_hub_has_the_pinned_minilm(folder):
    fetched = downloads.fetch_minilm()
    assert fetched == folder / downloads.MINILM_FOLDER
    checksums = {path.name: pooch.file_hash(path) for path in files(folder)}
    assert checksums == downloads.DOWNLOADS["minilm"].sha256


@pytest.fixture
def two_files(server, monkeypatch):
    """Banking77's entry, with our server's address and checksums."""
    checksums = dict.fromkeys(BANKING.sha256, hashlib.sha256(CONTENT).hexdigest())
    moved = replace(BANKING, url=server.address, sha256=checksums, mark=CONTENT[:9])
    monkeypatch.setitem(downloads.DOWNLOADS, "banking77", moved)


def test_of_a_folder_only_the_missing_files_are_downloaded(two_files, server, folder):
    assert fetch("banking77") == downloads.locate("banking77") == folder / "banking77"
    (folder / "banking77" / "test.csv").unlink()
    assert downloads.locate("banking77") is None
    fetch("banking77")
    assert server.requests == ["/train.csv", "/test.csv", "/test.csv"]
    assert [path.read_bytes() for path in files(folder)] == [CONTENT] * 2


def test_a_folders_files_are_checked_too(two_files, server, folder):
    server.fault = "changed"
    with pytest.raises(DataUnavailable, match="checksum is wrong.*/train.csv and .*/test.csv"):
        fetch("banking77")
    assert files(folder) == []


def test_on_kaggle_banking77_is_told_from_other_training_files(folder, monkeypatch, tmp_path):
    monkeypatch.setenv("KAGGLE_KERNEL_RUN_TYPE", "Interactive")
    monkeypatch.setenv("EMBEDDING_LAB_KAGGLE_INPUT", str(tmp_path / "input"))

    def attach(name, content):
        (attached := tmp_path / "input" / name).mkdir(parents=True)
        for file in ("train.csv", "test.csv"):
            (attached / file).write_text(content)
        return attached

    (tmp_path / "input" / "a folder" / "train.csv").mkdir(parents=True)
    (tmp_path / "input" / "a folder" / "test.csv").mkdir()
    attach("articles", "text,category\nA late goal,sport\n")
    attach("banking77", "text,label\nWhere is it?,11\n")
    assert downloads.locate("banking77") is None
    right = attach("someone/questions", "text,category\nWhere is it?,card_arrival\n")
    assert downloads.locate("banking77") == right


def test_banking77_is_read_whole_or_refused(optional_data, request, capsys):
    whole, (training, test) = optional_data("banking77"), load_banking77()
    assert (len(training), len(test), list(test)) == (10_003, 3080, ["text", "label"])
    assert set(training.label) == set(test.label) and "card_arrival" in set(test.label)
    copy = request.getfixturevalue("folder") / "banking77"
    copy.mkdir(parents=True)
    shutil.copyfile(whole / "train.csv", copy / "train.csv")
    for content in ((whole / "test.csv").read_bytes()[:50_000], b"", b"<html>Log in</html>"):
        (copy / "test.csv").write_bytes(content)
        assert main(["fetch", "banking77"]) == 1
        assert str(copy / "test.csv") in capsys.readouterr().err


@pytest.fixture
def unread(monkeypatch):
    """The server's files are not worth reading."""
    monkeypatch.setattr(cli, "read_through", lambda name: None)


def test_the_command_fetches_glove_only_when_named(server, unread, folder, capsys):
    assert main(["fetch"]) == 0
    assert server.requests == ["/imdb-test", "/sentences", "/movielens", "/banking77", "/minilm"]
    assert f"minilm: {folder / 'minilm.zip'}" in capsys.readouterr().out
    assert main(["fetch", "glove"]) == 0
    assert server.requests[5:] == ["/glove"]


def test_the_command_tries_every_download_before_it_fails(server, unread, capsys):
    server.fault = "missing"
    assert main(["fetch"]) == 1
    assert capsys.readouterr().err.count("error 404") == 5


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl+C to one process.")
def test_ctrl_c_stops_the_command_quietly(server, folder):
    server.go_on.clear()
    command = """import helpers.cli, signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits none
raise SystemExit(helpers.cli.main(["fetch", "sentences"]))"""
    with another_kernel(command, stderr=subprocess.PIPE) as process:
        wait_for_first_bytes(process, folder)
        process.send_signal(signal.SIGINT)
        said = process.communicate()[1]
    assert process.returncode == 130 and "stopped" in said and "Traceback" not in said
    assert files(folder) == []


@pytest.mark.parametrize("name", ["imdb-test", "sentences", "movielens"])
def test_the_command_fails_on_a_truncated_file(name, optional_data, request, capsys):
    whole = optional_data(name)
    folder = request.getfixturevalue("folder")
    folder.mkdir()
    (folder / whole.name).write_bytes(whole.read_bytes()[:50_000])
    assert main(["fetch", name]) == 1
    assert str(folder / whole.name) in capsys.readouterr().err
    assert (folder / whole.name).stat().st_size == 50_000  # someone put it there, so it is kept


def test_the_command_fails_on_truncated_vectors(folder, capsys):
    (folder / downloads.MINILM_FOLDER).mkdir(parents=True)
    for name in ("vocab.txt", "model.safetensors"):
        Path(folder, downloads.MINILM_FOLDER, name).write_text("the\n")
    (folder / "glove.6B.100d.txt").write_text("the 0.1 0.2\n")
    assert main(["fetch", "minilm", "glove"]) == 1
    said = capsys.readouterr().err
    assert "damaged" in said and "1 of 400,000 words" in said
    (folder / "glove.6B.zip").write_bytes(b"PK\x03\x04")
    assert main(["fetch", "glove"]) == 1
    assert "glove.6B.zip is not a GloVe" in capsys.readouterr().err
