"""The streams open in this process, and who is connected anywhere.

Followers belong to the server's event loop. Other threads only `post` and read `connected`.
"""

import asyncio
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal
from uuid import UUID

from pydantic import BaseModel

# A process repeats who is connected to it this often; one that falls silent is forgotten.
ROLL_CALL_SECONDS = 30
SILENCE_SECONDS = 75


class Tap(BaseModel):
    """An event so small that other sheets can show it without asking the server."""

    number: int
    character: str
    hp: int
    sp: int


class Advanced(BaseModel):
    kind: Literal["advanced"] = "advanced"
    campaign: UUID
    number: int
    tap: Tap | None = None


class Recheck(BaseModel):
    kind: Literal["recheck"] = "recheck"
    campaign: UUID


class Present(BaseModel):
    kind: Literal["present"] = "present"
    campaign: UUID
    process: UUID
    users: frozenset[UUID]


class RollCall(BaseModel):
    kind: Literal["roll-call"] = "roll-call"


Message = Advanced | Recheck | Present | RollCall


@dataclass(eq=False)
class Follower:
    """One open stream. It holds only the latest news, so a slow reader costs no memory."""

    campaign: UUID
    user: UUID | None = None
    number: int = -1
    tap: Tap | None = None
    doubted: bool = False
    company_changed: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class Hub:
    def __init__(self) -> None:
        self.process = uuid.uuid4()
        self.loop: asyncio.AbstractEventLoop | None = None
        self.followers: dict[UUID, set[Follower]] = {}
        self.presence: dict[UUID, dict[UUID, tuple[frozenset[UUID], float]]] = {}
        self.outbox: asyncio.Queue[Message] | None = None

    def post(self, message: Message) -> None:
        """Deliver a message from any thread. With no server running there is nobody to tell."""
        if loop := self.loop:
            with suppress(RuntimeError):  # The loop has just closed.
                loop.call_soon_threadsafe(self.receive, message)

    def connected(self, campaign: UUID) -> set[UUID]:
        return {user for users, _ in self.presence.get(campaign, {}).values() for user in users}

    def receive(self, message: Message) -> None:
        match message:
            case Advanced():
                for follower in self.followers.get(message.campaign, ()):
                    follower.number = max(follower.number, message.number)
                    follower.tap = message.tap
                    follower.woken.set()
            case Recheck():
                self.doubt(message.campaign)
            case Present():
                self._record(message.campaign, message.process, message.users)
            case RollCall():
                for campaign in self.followers:
                    self.announce(campaign)

    def doubt(self, campaign: UUID) -> None:
        """Make the campaign's streams read their access and its number afresh."""
        for follower in self.followers.get(campaign, ()):
            follower.doubted = True
            follower.woken.set()

    def add(self, follower: Follower) -> None:
        self.followers.setdefault(follower.campaign, set()).add(follower)

    def remove(self, follower: Follower) -> None:
        self.followers[follower.campaign].remove(follower)
        if not self.followers[follower.campaign]:
            del self.followers[follower.campaign]
        if follower.user:
            self.announce(follower.campaign)

    def announce(self, campaign: UUID) -> None:
        users = frozenset(f.user for f in self.followers.get(campaign, ()) if f.user)
        self._record(campaign, self.process, users)
        if self.outbox:
            self.outbox.put_nowait(Present(campaign=campaign, process=self.process, users=users))

    def forget_the_silent(self) -> None:
        cutoff = time.monotonic() - SILENCE_SECONDS
        for campaign, processes in list(self.presence.items()):
            for process, (_, heard) in processes.items():
                if heard < cutoff and process != self.process:
                    self._record(campaign, process, frozenset())

    def _record(self, campaign: UUID, process: UUID, users: frozenset[UUID]) -> None:
        before = self.connected(campaign)
        # Replaced whole, never changed in place, because other threads read it.
        processes = self.presence.get(campaign, {}) | {process: (users, time.monotonic())}
        self.presence[campaign] = {key: value for key, value in processes.items() if value[0]}
        if not self.presence[campaign]:
            del self.presence[campaign]
        if self.connected(campaign) != before:
            for follower in self.followers.get(campaign, ()):
                follower.company_changed = True
                follower.woken.set()


hub = Hub()
