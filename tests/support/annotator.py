"""Edits notes at random, as a student might, and remembers each word that it typed."""

import re

from vaultgen.obsidian.properties import split_note
from vaultgen.obsidian.regions import find_regions


class Annotator:
    def __init__(self, random):
        self.random = random
        self.words, self.secrets = [], []

    def word(self, *, secret=False):
        word = f"zq{len(self.words)}x"
        self.words.append(word)
        self.secrets += [word] * secret
        return word

    def annotate(self, path):
        front, body = split_note(path.read_text(encoding="utf-8"))
        if self.random.random() < 0.1:
            front += f"{self.word()}: {self.word()}\n"
        else:
            body = self.edit(body)
        path.write_bytes(f"---\n{front or ''}---\n{body}".encode())

    def edit(self, body):
        lines = body.split("\n")
        at = self.random.choice([i for i, line in enumerate(lines) if line.strip()] or [0])
        start = len("\n".join([*lines[:at], ""]))
        end = start + len(lines[at])
        plain = not any(r.start <= end and start < r.end for r in find_regions(body))
        edits = [self._insert_word, self._overwrite_number, self._highlight, self._reword]
        if plain:
            edits += [self._paragraph, self._line, self._comment, self._long_comment, self._delete]
        lines[at] = self.random.choice(edits)(lines[at])
        return "\n".join(lines)

    def _replace(self, pattern, line, make):
        found = [m for m in re.finditer(pattern, line) if not self._in_link(line, m.start())]
        if not found:
            return line
        match = self.random.choice(found)
        return line[: match.start()] + make(match[0]) + line[match.end() :]

    @staticmethod
    def _in_link(line, position):
        return line.rfind("[", 0, position) > line.rfind("]", 0, position)

    def _insert_word(self, line):
        return self._replace(r"(?<=[a-z]) (?=[a-z])", line, lambda _: f" {self.word()} ")

    def _overwrite_number(self, line):
        return self._replace(r"\b\d+\.\d+\b", line, lambda _: self.word())

    def _highlight(self, line):
        return self._replace(r"(?<= )(\d+\.\d+|[a-z]+)(?= )", line, lambda text: f"=={text}==")

    def _reword(self, line):
        return self._replace(r"(?<= )[a-z]{3,}(?= )", line, lambda _: self.word())

    def _paragraph(self, line):
        return f"{line}\n\nMy remark is {self.word()}.\n" if line[:1] not in "|>" else line

    def _line(self, line):
        return f"{line}\n{'> ' * line.startswith('>')}{self.word()}" if line[:1] != "|" else line

    def _comment(self, line):
        return self._replace(r" (?=[a-z])", line, lambda _: f" %%{self.word(secret=True)}%% ")

    def _long_comment(self, line):
        if line[:1] in "|>":
            return line
        return f"{line} %% {self.word(secret=True)}\n\n{self.word(secret=True)} %%"

    def _delete(self, line):
        return line if "zq" in line or line[:1] in "|>" else ""
