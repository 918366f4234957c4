"""The screen Explore."""

from fastapi import APIRouter

router = APIRouter(prefix="/api/explore")
