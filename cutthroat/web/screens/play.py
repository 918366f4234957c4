"""The screen Play."""

from fastapi import APIRouter

router = APIRouter(prefix="/api/play")
