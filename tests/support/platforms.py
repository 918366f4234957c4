"""Marks for the tests that cannot run on Windows."""

import os

import pytest

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell, signals or calls")
