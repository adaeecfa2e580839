#!/usr/bin/env python3
"""Draw the output of `./dev bench --json`, read from standard input, as an SVG bar chart."""

import json
import sys

CONTENDERS = {"starwright": ("Starwright", "#4353d4"), "sqlite": ("Hand-written SQLite", "#8a919e"), "duckdb": ("DuckDB", "#d9a521")}
LEFT, WIDTH, BAR, GAP = 170, 480, 16, 14


def main() -> None:
    results = json.load(sys.stdin)
    parts, y = [], 40
    for place, (label, colour) in enumerate(CONTENDERS.values()):
        x = LEFT + place * 170
        parts.append(f'<rect x="{x}" y="10" width="12" height="12" fill="{colour}"/><text x="{x + 18}" y="21">{label}</text>')
    for workload, result in results.items():
        parts.append(f'<text x="{LEFT - 10}" y="{y + 12}" text-anchor="end">{workload}</text>')
        slowest = max(own["seconds"] for own in result.values())
        for name, (_, colour) in CONTENDERS.items():
            if name in result:
                seconds = result[name]["seconds"]
                width = round(WIDTH * seconds / slowest)
                parts.append(f'<rect x="{LEFT}" y="{y}" width="{width}" height="{BAR - 2}" fill="{colour}"/>'
                             f'<text x="{LEFT + width + 6}" y="{y + 12}">{seconds:.2f} s</text>')
                y += BAR
        y += GAP
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 70}" height="{y}" font-family="sans-serif" font-size="13">')
    print('<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>", sep="\n")


if __name__ == "__main__":
    main()
