"""Running resvg in processes of its own.

resvg holds the GIL, so threads cannot share its work out. And a process can be stopped when a
picture asks for too much. Run as a script, this file is such a process.
"""

import atexit
import contextlib
import faulthandler
import json
import subprocess
import sys
from typing import IO, Any

import resvg_py

LONGEST_SECONDS = 120
_BASE_SECONDS = 20
_SECONDS_A_PIXEL = 10e-6
_MAX_BYTES = 3 * 2**30
_PNG_START = b"\x89PNG"

_idle: "list[subprocess.Popen[bytes]]" = []


class RasterError(Exception):
    """The text says why a picture could not be drawn."""


def rasterise_in_process(arguments: dict[str, Any]) -> bytes:
    try:
        return resvg_py.svg_to_bytes(**arguments)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in Rust is no Exception.
        raise RasterError(str(error)) from None


def rasterise_in_subprocess(arguments: dict[str, Any], pixels: int) -> bytes:
    try:
        worker = _idle.pop()
    except IndexError:
        if not (started := _start()):
            return rasterise_in_process(arguments)
        worker = started
    assert worker.stdin and worker.stdout
    seconds = min(_BASE_SECONDS + pixels * _SECONDS_A_PIXEL, LONGEST_SECONDS)
    answer = b""
    try:
        with contextlib.suppress(OSError):
            _send(worker.stdin, json.dumps([arguments, seconds]).encode())
            answer = _receive(worker.stdout)
    finally:
        if answer:
            _idle.append(worker)
        else:
            _stop(worker)
    if not answer.startswith(_PNG_START):
        raise RasterError(answer.decode() or "it takes too much time or memory")
    return answer


def _start() -> "subprocess.Popen[bytes] | None":
    """Return a worker that is ready, or None where Python cannot start another."""
    try:
        pipe = subprocess.PIPE
        command = [sys.executable, "-P", __file__]
        worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    except OSError:
        return None
    if worker.stdout and worker.stdout.read(len(_PNG_START)) == _PNG_START:
        return worker
    _stop(worker)
    return None


def _stop(worker: "subprocess.Popen[bytes]") -> None:
    worker.kill()
    with contextlib.suppress(OSError), worker:  # Leaving closes its pipes and waits for it.
        pass


@atexit.register
def _stop_idle() -> None:
    while _idle:
        _stop(_idle.pop())


def _send(stream: IO[bytes], data: bytes) -> None:
    stream.write(len(data).to_bytes(8) + data)
    stream.flush()


def _receive(stream: IO[bytes]) -> bytes:
    """Return a message, or nothing if the other end has gone."""
    length = int.from_bytes(stream.read(8))
    data = stream.read(length)
    return data if len(data) == length else b""


def _serve() -> None:
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError):  # A lower limit is set already.
            resource.setrlimit(resource.RLIMIT_AS, (_MAX_BYTES, _MAX_BYTES))
    sys.stdout.buffer.write(_PNG_START)
    sys.stdout.buffer.flush()
    while request := _receive(sys.stdin.buffer):
        arguments, seconds = json.loads(request)
        # This timer needs no GIL, and ends the worker even if the build has been killed.
        faulthandler.dump_traceback_later(seconds, exit=True)
        try:
            answer = rasterise_in_process(arguments)
        except RasterError as error:
            answer = (str(error) or "resvg gives no reason").encode()
        faulthandler.cancel_dump_traceback_later()
        _send(sys.stdout.buffer, answer)


if __name__ == "__main__":
    _serve()
