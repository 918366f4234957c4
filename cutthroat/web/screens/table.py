"""The screen Table."""

from fastapi import APIRouter

router = APIRouter(prefix="/api/table")
