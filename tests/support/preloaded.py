"""Imported by the process that workers are forked from, so that each has all this loaded."""

import pandas  # noqa: F401

from vaultgen.commands.warm_up import warm_up

warm_up()
