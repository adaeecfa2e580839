"""Throw-away warehouses, read with Python's own drivers."""

import os
import sqlite3
import uuid
from contextlib import closing
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any, Protocol

from harness.files import Json
from model.values import Type, spelled

Record = dict[str, Any]


class Database(Protocol):
    name: str

    def start(self, folder: Path) -> Json:
        """Empties the warehouse, and returns the project's connection to it."""

    def records(self, table: str, types: dict[str, Type]) -> list[Record]:
        """All rows, or none if there is no such table. The columns that have a type are given as the model's values."""

    def close(self) -> None:
        ...


class Sqlite:
    name = "sqlite"

    def start(self, folder: Path) -> Json:
        self.path = folder / "warehouse.sqlite"
        return {"driver": "sqlite", "path": self.path.name}

    def records(self, table: str, types: dict[str, Type]) -> list[Record]:
        name = table.replace(".", "_")
        if not self.path.exists():
            return []
        with closing(sqlite3.connect(self.path)) as connection:
            connection.row_factory = sqlite3.Row
            if not connection.execute("SELECT 1 FROM sqlite_schema WHERE name = ?", [name]).fetchone():
                return []
            return [
                {column: self.value(row[column], types.get(column)) for column in row.keys()}
                for row in connection.execute(f'SELECT * FROM "{name}"')
            ]

    @staticmethod
    def value(stored: Any, type: Type | None) -> Any:
        """A value that is not stored in the documented form stays as it is, and so equals none of the model's."""
        match type and type.kind, stored:
            case "decimal", int() | float():
                return Decimal(repr(stored))
            case "boolean", 0 | 1:
                return bool(stored)
            case "date", str() if len(stored) == 10:
                return date.fromisoformat(stored)
            case "timestamp" | "timestamptz" as kind, str() if spelled(datetime.fromisoformat(stored)) == stored:
                return datetime.fromisoformat(stored).replace(tzinfo=UTC if kind == "timestamptz" else None)
        return stored

    def close(self) -> None:
        pass


class Postgres:
    """Makes a database of its own on the server whose ODBC connection string is in the variable, and drops it."""

    name = "postgres"

    def __init__(self, variable: str):
        self.variable = variable
        pairs = [pair.split("=", 1) for pair in os.environ[variable].split(";") if pair]
        self.settings = {key.strip().lower(): value for key, value in pairs}
        self.first_database = self.settings.pop("database", "postgres")
        self.database = "soak_" + uuid.uuid4().hex
        self.on_server(f"CREATE DATABASE {self.database}")
        self.connection = self.connect(self.database)

    def connect(self, database: str) -> Any:
        import psycopg2  # Only here, so that SQLite alone needs no package.

        connection = psycopg2.connect(
            host=self.settings["server"],
            port=self.settings.get("port"),
            user=self.settings.get("uid"),
            sslmode=self.settings.get("sslmode"),
            password=os.environ.get(f"{self.variable}_PASSWORD"),
            dbname=database,
            options="-c timezone=UTC",
        )
        connection.autocommit = True
        return connection

    def on_server(self, statement: str) -> None:
        with closing(self.connect(self.first_database)) as connection:
            connection.cursor().execute(statement)

    def start(self, folder: Path) -> Json:
        self.connection.cursor().execute("DROP SCHEMA IF EXISTS starwright, dwh, stg CASCADE")
        settings = self.settings | {"database": self.database}
        password = (
            {"passwordVariable": f"{self.variable}_PASSWORD"} if f"{self.variable}_PASSWORD" in os.environ else {}
        )
        return {"driver": "odbc", "connectionString": ";".join(map("=".join, settings.items()))} | password

    def records(self, table: str, types: dict[str, Type]) -> list[Record]:
        name = table if "." in table else f"starwright.{table}"
        cursor = self.connection.cursor()
        cursor.execute("SELECT to_regclass(%s)", [name])
        if not cursor.fetchone()[0]:
            return []
        cursor.execute(f"SELECT * FROM {name}")
        return [
            {
                column.name: bytes(value) if isinstance(value, memoryview) else value
                for column, value in zip(cursor.description, row)
            }
            for row in cursor
        ]

    def close(self) -> None:
        self.connection.close()
        self.on_server(f"DROP DATABASE {self.database} WITH (FORCE)")
