"""A bar chart, as SVG."""

_LEFT, _WIDTH, _ROW = 250, 400, 26


def bars(title, values, marked):
    """`marked` names the bar that the others are held against."""
    scale, height = _WIDTH / max(values.values()), _ROW * (len(values) + 2)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 {height}" font-family="sans-serif"'
        ' font-size="14" fill="#222">',
        f'<rect width="720" height="{height}" fill="#fff"/>',
        f'<text x="{_LEFT}" y="22" font-weight="bold">{title}</text>',
    ]
    for row, (name, value) in enumerate(values.items(), 2):
        y, length, colour = row * _ROW, round(value * scale), "#8a8f98" if name == marked else "#e7799b"
        lines += [
            f'<text x="{_LEFT - 8}" y="{y}" text-anchor="end">{name}</text>',
            f'<rect x="{_LEFT}" y="{y - 14}" width="{length}" height="19" rx="3" fill="{colour}"/>',
            f'<text x="{_LEFT + length + 6}" y="{y}">{value:.0f}</text>',
        ]
    return "\n".join([*lines, "</svg>\n"])
