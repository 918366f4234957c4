"""The screen Drill."""

from fastapi import APIRouter

router = APIRouter(prefix="/api/drill")
