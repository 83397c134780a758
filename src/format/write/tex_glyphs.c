#include "format/write/tex_glyphs.h"

#include <string.h>

/* Besides the accented letters. */
#define KNOWN "ßæÆøØœŒłŁı¡¿–—‘’“”…§¶†‡•·°±×÷¬µ¢£¤¥€©®™ªº¹²³¼½¾‰№←↑→↓"
#define KNOWN_IN_T1 "«»‹›„‚ðÐþÞđĐŋŊąĄęĘįĮųŲ"

/* Each table has a character and its spelling in every word. */

static const char mathematics[] =
    "α\\alpha β\\beta γ\\gamma δ\\delta ε\\varepsilon ϵ\\epsilon ζ\\zeta η\\eta θ\\theta "
    "ϑ\\vartheta ι\\iota κ\\kappa λ\\lambda μ\\mu ν\\nu ξ\\xi οo π\\pi ϖ\\varpi ρ\\rho ϱ\\varrho "
    "ς\\varsigma σ\\sigma τ\\tau υ\\upsilon φ\\varphi ϕ\\phi χ\\chi ψ\\psi ω\\omega Γ\\Gamma "
    "Δ\\Delta Θ\\Theta Λ\\Lambda Ξ\\Xi Π\\Pi Σ\\Sigma Υ\\Upsilon Φ\\Phi Ψ\\Psi Ω\\Omega "
    "−- ∓\\mp ≤\\leq ≥\\geq ≠\\neq ≈\\approx ≡\\equiv ∼\\sim ≪\\ll ≫\\gg ∝\\propto ∞\\infty "
    "∅\\emptyset ∈\\in ∉\\notin ∋\\ni ⊂\\subset ⊃\\supset ⊆\\subseteq ⊇\\supseteq ∩\\cap ∪\\cup "
    "∧\\wedge ∨\\vee ∀\\forall ∃\\exists ∂\\partial ∇\\nabla ∆\\Delta ∑\\sum ∏\\prod ∫\\int "
    "√\\surd ⊥\\bot ⊤\\top ⊕\\oplus ⊗\\otimes ∘\\circ ⋅\\cdot ∗\\ast ⋆\\star ★\\star ′' ″'' "
    "↔\\leftrightarrow ↕\\updownarrow ⇒\\Rightarrow ⇐\\Leftarrow ⇔\\Leftrightarrow ⇑\\Uparrow "
    "⇓\\Downarrow ↦\\mapsto ↗\\nearrow ↘\\searrow ↙\\swarrow ↖\\nwarrow ⇌\\rightleftharpoons "
    "⟨\\langle ⟩\\rangle ℓ\\ell ℏ\\hbar ℵ\\aleph ♠\\spadesuit ♣\\clubsuit ♥\\heartsuit "
    "♡\\heartsuit ♦\\diamondsuit ♢\\diamondsuit ♭\\flat ♮\\natural ♯\\sharp △\\triangle "
    "○\\bigcirc ●\\bullet ⁰^0 ⁴^4 ⁵^5 ⁶^6 ⁷^7 ⁸^8 ⁹^9 ⁺^+ ⁻^- ⁿ^n ₀_0 ₁_1 ₂_2 ₃_3 ₄_4 ₅_5 ₆_6 "
    "₇_7 ₈_8 ₉_9 ₊_+ ₋_- ᵢ_i ₙ_n ";

/* The Greek capitals look the same. The small Cyrillic letters stand for their capitals too. */
static const char latin[] =
    "ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX "
    "аa бb вv гg дd еe ёyo жzh зz иi йy кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch "
    "ъ'' ыy ь' эe юyu яya іi їyi єye ґg ўw ђdj јj љlj њnj ћc џdz ħh ŧt ‐- ‑- ⁄/ "
    "␣\\textvisiblespace{} ";

typedef struct {
    gunichar mark;
    const char *text, *math;
} TexAccent;

static const TexAccent *find_accent(gunichar mark)
{
    static const TexAccent accents[] = {
        {0x300, "`", "grave"}, {0x301, "'", "acute"}, {0x302, "^", "hat"},   {0x303, "~", "tilde"},
        {0x304, "=", "bar"},   {0x306, "u", "breve"}, {0x307, ".", "dot"},   {0x308, "\"", "ddot"},
        {0x30a, "r", NULL},    {0x30b, "H", NULL},    {0x30c, "v", "check"}, {0x323, "d", NULL},
        {0x326, "c", NULL},    {0x327, "c", NULL},    {0x331, "b", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(accents); i++)
        if (accents[i].mark == mark)
            return &accents[i];
    return NULL;
}

/* What follows the character in the table, or NULL. */
static const char *find_in(const char *table, gunichar character)
{
    const char *found = character < 0x80 ? NULL : g_utf8_strchr(table, -1, character);
    return found ? g_utf8_next_char(found) : NULL;
}

static char *spelling_in(const char *table, gunichar character)
{
    const char *found = find_in(table, character);
    return found ? g_strndup(found, strcspn(found, " ")) : NULL;
}

bool tex_knows(gunichar character)
{
    gunichar letter, mark;
    return find_in(KNOWN, character) ||
           (character < 0x180 && g_unichar_decompose(character, &letter, &mark) &&
            find_accent(mark));
}

/* False, with nothing appended, if no table has it. */
static bool append_listed(GString *out, gunichar character)
{
    g_autofree char *formula = spelling_in(mathematics, character);
    g_autofree char *same = spelling_in(latin, character);
    g_autofree char *small = spelling_in(latin, g_unichar_tolower(character));
    if (tex_knows(character) || (character < 0x80 && g_ascii_isalnum((char)character)))
        g_string_append_unichar(out, character);
    else if (find_in(KNOWN_IN_T1, character))
        g_string_append_c(g_string_append_unichar(
                              g_string_append(out, "{\\fontencoding{T1}\\selectfont "), character),
                          '}');
    else if (formula)
        g_string_append_printf(out, "${%s}$", formula);
    else if (same)
        g_string_append(out, same);
    else if (small)
        g_string_append_printf(out, "%c%s", g_ascii_toupper(*small), small + 1);
    else if (g_unichar_isspace(character) && character >= ' ')
        g_string_append_c(out, '~');
    else
        return false;
    return true;
}

/* As ő is o with an accent, and ﬁ is f and i. A letter shows the first accent that LaTeX has. */
static bool append_parts(GString *out, gunichar character)
{
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH + 1] = {0};
    g_unichar_fully_decompose(character, TRUE, parts, G_UNICHAR_MAX_DECOMPOSITION_LENGTH);
    for (const gunichar *part = parts; *part;) {
        gunichar base = *part++;
        const TexAccent *accent = NULL;
        for (; g_unichar_ismark(*part); part++)
            accent = accent ? accent : find_accent(*part);
        g_autofree char *formula = spelling_in(mathematics, base);
        if (accent && formula && accent->math)
            g_string_append_printf(out, "$\\%s{%s}$", accent->math, formula);
        else if (accent && base < 0x80 && g_ascii_isalpha((char)base))
            g_string_append_printf(out, "\\%s{%c}", accent->text, (char)base);
        else if ((!g_unichar_isalpha(base) && g_unichar_ismark(part[-1])) ||
                 !append_listed(out, base))
            return false; /* such a mark may be the stroke that negates a sign */
    }
    return parts[0] != 0;
}

void tex_append_glyph(GString *out, gunichar character)
{
    size_t length = out->len;
    if (!append_listed(out, character) && !append_parts(out, character))
        g_string_append_printf(g_string_truncate(out, length), "{\\tiny[U+%04X]}", character);
}
