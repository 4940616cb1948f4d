"""A program on a real pseudo-terminal, seen through a terminal emulator."""

import os
import sys
import time

import pexpect
import pyte

PATIENCE = 30


class Terminal:
    def __init__(self, *command, columns=100, lines=60, **more):
        path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
        env = {**os.environ, "TERM": "xterm", "PATH": path, "LC_ALL": "C.UTF-8", "HOME": os.getcwd(), **more}
        self.child = pexpect.spawn(
            command[0], list(command[1:]), env=env, dimensions=(lines, columns), encoding="utf-8"
        )
        self.screen = pyte.Screen(columns, lines)
        # Programs ask a terminal where its cursor is, and wait for the answer.
        self.screen.write_process_input = self.child.send
        self._stream = pyte.Stream(self.screen)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    @property
    def line(self):
        """The line being typed, up to the cursor."""
        return self.screen.display[self.screen.cursor.y][: self.screen.cursor.x]

    def until(self, seen):
        deadline = time.monotonic() + PATIENCE
        while not seen():
            assert time.monotonic() < deadline, self.text
            try:
                self._stream.feed(self.child.read_nonblocking(65536, timeout=0.05))
            except pexpect.TIMEOUT:
                pass
            except pexpect.EOF:
                assert seen(), self.text

    def sees(self, text):
        self.until(lambda: text in self.text)

    def answer(self, prompt, keys):
        """Waits until the cursor stands after the prompt, then types."""
        self.until(lambda: self.line.endswith(prompt))
        self.child.send(keys)
        if keys.endswith("\r"):
            before = self.text
            self.until(lambda: self.text != before)

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self.child.setwinsize(lines, columns)

    def exit_status(self):
        self.child.expect(pexpect.EOF, timeout=PATIENCE)
        self.child.close()
        return self.child.exitstatus
