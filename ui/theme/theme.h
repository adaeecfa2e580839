#pragma once

#include <QColor>
#include <QFont>

namespace starwright {

/// A colour by its role. Ask for the colour when painting and never keep it: the theme can change.
enum class Token {
    Window,
    Surface,
    Canvas,
    Hover,
    Line,
    Border,
    Edge,
    Text,
    Muted,
    Accent,
    OnAccent,
    Success,
    Warning,
    Danger,
    Source,
    Transformation,
    Table,
    Dimension,
    Fact,
    Hub,
    Link,
    Satellite,
};

/// `Strong` is body text in semibold; `Code` is for keys and SQL.
enum class FontRole { Caption, Label, Body, Strong, Section, Title, Code };

enum class Appearance { System, Light, Dark };

namespace theme {

/// Gives the application its style, font and palette. Every widget repaints, and gets a
/// `QEvent::PaletteChange`, so it may be called at any time.
void apply(Appearance appearance);
Appearance appearance();
bool isDark();

QColor color(Token token);
/// A little of the colour over Surface, as a background for text in that colour.
QColor tint(Token token);
/// `share`, from 0 to 1, of one colour over another.
QColor mixed(Token top, Token base, float share);
QFont font(FontRole role);
QFont font(FontRole role, QFont::Weight weight);
/// A size in logical pixels, grown in step with a large system font.
int scaled(int pixels);

} // namespace theme

namespace space {
constexpr int xs = 4, s = 8, m = 12, l = 16, xl = 24, xxl = 32;
}

namespace radius {
constexpr int badge = 4, control = 6, card = 8;
}

/// Heights, before `theme::scaled`.
namespace extent {
constexpr int icon = 16, field = 28, treeRow = 28, button = 32, gridRow = 32;
}

} // namespace starwright
