"""Running resvg in processes of its own.

resvg holds the GIL, so threads cannot share its work out. And a process can be stopped when a
picture asks for too much. Run as a script, this file is such a process.
"""

import atexit
import contextlib
import faulthandler
import json
import signal
import subprocess
import sys
import time
from typing import IO, Any

import resvg_py

_SLOWEST_CLOCK = 20  # How many times its seconds of processor time a worker may take by the clock.
_PNG_START = b"\x89PNG"

_idle: "list[subprocess.Popen[bytes]]" = []


class RasterError(Exception):
    """The text says why a picture could not be drawn."""


class WorkerStoppedError(Exception):
    """The picture took more time or memory than it was given."""


def rasterise_in_process(arguments: dict[str, Any]) -> bytes:
    try:
        return resvg_py.svg_to_bytes(**arguments)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in Rust is no Exception.
        raise RasterError(str(error)) from None


def rasterise_in_subprocess(
    arguments: dict[str, Any], seconds: float, most_bytes: int
) -> tuple[bytes, float]:
    """Return a PNG, and the seconds that it took."""
    try:
        worker = _idle.pop()
    except IndexError:
        if not (started := _start()):
            return rasterise_in_process(arguments), 0
        worker = started
    assert worker.stdin and worker.stdout
    answer = taken = b""
    try:
        with contextlib.suppress(OSError):
            _send(worker.stdin, json.dumps([arguments, max(seconds, 0.01), most_bytes]).encode())
            answer, taken = _receive(worker.stdout), _receive(worker.stdout)
    finally:
        if taken:
            _idle.append(worker)
        else:
            _stop(worker)
    if not taken:
        raise WorkerStoppedError
    if not answer.startswith(_PNG_START):
        raise RasterError(answer.decode())
    return answer, float(taken)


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


def _limit(seconds: float, most_bytes: int) -> None:
    """The timers need no GIL, and end the worker even if the build has been killed."""
    if sys.platform == "win32":  # It has no timer for processor time.
        faulthandler.dump_traceback_later(2 * seconds, exit=True)
        return
    import resource

    faulthandler.dump_traceback_later(_SLOWEST_CLOCK * max(seconds, 1), exit=True)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    if sys.platform == "linux":
        with contextlib.suppress(ValueError):  # A lower limit is set already.
            resource.setrlimit(
                resource.RLIMIT_AS, (most_bytes, resource.getrlimit(resource.RLIMIT_AS)[1])
            )


def _serve() -> None:
    sys.stdout.buffer.write(_PNG_START)
    sys.stdout.buffer.flush()
    while request := _receive(sys.stdin.buffer):
        arguments, seconds, most_bytes = json.loads(request)
        start = time.process_time()
        _limit(seconds, most_bytes)
        try:
            answer = rasterise_in_process(arguments)
        except RasterError as error:
            answer = (str(error) or "resvg gives no reason").encode()
        faulthandler.cancel_dump_traceback_later()
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, 0)
        _send(sys.stdout.buffer, answer)
        _send(sys.stdout.buffer, str(time.process_time() - start).encode())


if __name__ == "__main__":
    _serve()
