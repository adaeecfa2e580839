#include "ui/theme/theme.h"

#include "ui/theme/flatstyle.h"

#include <QApplication>
#include <QFontDatabase>
#include <QToolTip>
#include <QWidget>

#include <array>

namespace starwright::theme {

namespace {

struct Shades
{
    QRgb light;
    QRgb dark;
};

// In the order of Token.
constexpr std::array<Shades, size_t(Token::Satellite) + 1> shades{{
    {0xF6F7F9, 0x16181D}, // Window
    {0xFFFFFF, 0x1E2128}, // Surface
    {0xFAFBFC, 0x121419}, // Canvas
    {0xEEF0F4, 0x282C35}, // Hover
    {0xE2E5EA, 0x30353F}, // Line
    {0xC9CED7, 0x454C59}, // Border
    {0x808998, 0x747D8E}, // Edge
    {0x1A1F29, 0xE8EAEF}, // Text
    {0x596272, 0xA3ABB9}, // Muted
    {0x4350D0, 0x9AA5FF}, // Accent
    {0xFFFFFF, 0x12142B}, // OnAccent
    {0x17703C, 0x5FD08E}, // Success
    {0x8A5200, 0xF0B653}, // Warning
    {0xB4232F, 0xFF8F94}, // Danger
    {0x52627A, 0xA3B3CC}, // Source
    {0x0A6C74, 0x55CBD3}, // Transformation
    {0x6B6257, 0xC4B8A8}, // Table
    {0x1A5EBE, 0x7DB4FF}, // Dimension
    {0x8A38B8, 0xD5A0F7}, // Fact
    {0xA3440D, 0xFFA470}, // Hub
    {0xAD2F72, 0xF898C8}, // Link
    {0x59680C, 0xBBCB5E}, // Satellite
}};

// A tenth of the light Warning is a muddy beige.
constexpr QRgb lightWarningTint = 0xFDF1D6;

Appearance chosenAppearance = Appearance::System;
bool isDarkNow = false;

QPalette tokenPalette()
{
    QPalette palette;
    const auto set = [&](Token token, std::initializer_list<QPalette::ColorRole> roles) {
        for (const QPalette::ColorRole role : roles)
            palette.setColor(role, color(token));
    };
    set(Token::Window, {QPalette::Window, QPalette::AlternateBase});
    set(Token::Surface, {QPalette::Base, QPalette::Button, QPalette::ToolTipBase, QPalette::Light});
    set(Token::Text, {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                      QPalette::HighlightedText, QPalette::BrightText});
    set(Token::Muted, {QPalette::PlaceholderText});
    set(Token::Accent, {QPalette::Link, QPalette::LinkVisited});
    set(Token::Line, {QPalette::Midlight, QPalette::Mid});
    set(Token::Border, {QPalette::Dark, QPalette::Shadow});
    palette.setColor(QPalette::Highlight, mixed(Token::Accent, Token::Surface, 0.28F));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, color(Token::Edge));
    return palette;
}

void installStyle()
{
    QApplication::setStyle(new FlatStyle);
    QApplication::setFont(font(FontRole::Body));
    for (const char *type : {"QPushButton", "QToolButton", "QTabBar"})
        QApplication::setFont(font(FontRole::Body, QFont::Medium), type);
    QApplication::setFont(font(FontRole::Label, QFont::Medium), "QHeaderView");
    QToolTip::setFont(font(FontRole::Label));
}

} // namespace

void apply(Appearance appearance)
{
    // Qt 6.4 has no colour scheme to ask for, and the system's palette is gone once ours is set.
    static const bool isSystemDark = QApplication::palette().color(QPalette::Window).lightness() < 128;

    chosenAppearance = appearance;
    isDarkNow = appearance == Appearance::System ? isSystemDark : appearance == Appearance::Dark;
    if (!dynamic_cast<FlatStyle *>(QApplication::style()))
        installStyle();
    QApplication::setPalette(tokenPalette());
    QToolTip::setPalette(tokenPalette());
    for (QWidget *widget : QApplication::allWidgets())
        widget->update();
}

Appearance appearance()
{
    return chosenAppearance;
}

bool isDark()
{
    return isDarkNow;
}

QColor color(Token token)
{
    const Shades &both = shades.at(size_t(token));
    return QColor(isDarkNow ? both.dark : both.light);
}

QColor mixed(Token top, Token base, float share)
{
    const QColor a = color(top);
    const QColor b = color(base);
    const auto mix = [share](float x, float y) { return x * share + y * (1 - share); };
    return QColor::fromRgbF(mix(a.redF(), b.redF()), mix(a.greenF(), b.greenF()), mix(a.blueF(), b.blueF()));
}

QColor tint(Token token)
{
    if (token == Token::Warning && !isDarkNow)
        return QColor(lightWarningTint);
    return mixed(token, Token::Surface, isDarkNow ? 0.14F : 0.10F);
}

QFont font(FontRole role)
{
    const bool isHeavy = role == FontRole::Strong || role == FontRole::Section || role == FontRole::Title;
    return font(role, isHeavy ? QFont::DemiBold : QFont::Normal);
}

QFont font(FontRole role, QFont::Weight weight)
{
    // In the order of FontRole.
    constexpr std::array sizes{11, 12, 13, 13, 15, 20, 12};
    static const QStringList textFamilies{"Inter",
                                          QFontDatabase::systemFont(QFontDatabase::GeneralFont).family()};
    static const QStringList codeFamilies{"JetBrains Mono",
                                          QFontDatabase::systemFont(QFontDatabase::FixedFont).family()};

    QFont result(role == FontRole::Code ? codeFamilies : textFamilies);
    result.setPixelSize(scaled(sizes.at(size_t(role))));
    result.setWeight(weight);
    // Unhinted text keeps its width at every zoom and scale factor.
    result.setHintingPreference(QFont::PreferNoHinting);
    result.setStyleStrategy(QFont::NoSubpixelAntialias);
    return result;
}

int scaled(int pixels)
{
    constexpr double largestUsualFont = 15;
    static const double factor = std::max(
        1.0, QFontInfo(QFontDatabase::systemFont(QFontDatabase::GeneralFont)).pixelSize() / largestUsualFont);
    return qRound(pixels * factor);
}

} // namespace starwright::theme
