#include "common/report/latex_text.h"

#include "common/text/items.h"
#include "common/text/text.h"

#include <ctype.h>
#include <string.h>

enum { LATIN_EXTENDED = 0x100, LATIN_EXTENDED_END = 0x180, COMBINING = 0x300 };

/* clang-format off */
/* For each letter of Latin Extended-A, its accent's command and its base; or two spaces. */
static const char accented[] =
    "=A=auAuakAka'C'c^C^c.C.cvCvcvDvd    =E=euEue.E.ekEkevEve^G^guGug"
    ".G.gcGcg^H^h    ~I~i=I=iuIuikIki.I      ^J^jcKck  'L'lcLclvLvl  "
    "      'N'ncNcnvNvn      =O=ouOuoHOHo    'R'rcRcrvRvr'S's^S^scScs"
    "vSvscTctvTvt    ~U~u=U=uuUuurUruHUHukUku^W^w^Y^y\"Y'Z'z.Z.zvZvz  ";

/* The same commands for the combining marks, which is how macOS spells the names of files. */
static const char combining[] = "`'^~= u.\" rHv                          ck";

static const struct {
    const char *character, *latex;
} symbols[] = {
    {"α", "$\\alpha$"}, {"β", "$\\beta$"}, {"γ", "$\\gamma$"}, {"δ", "$\\delta$"},
    {"ε", "$\\varepsilon$"}, {"ζ", "$\\zeta$"}, {"η", "$\\eta$"}, {"θ", "$\\theta$"},
    {"ι", "$\\iota$"}, {"κ", "$\\kappa$"}, {"λ", "$\\lambda$"}, {"μ", "$\\mu$"}, {"ν", "$\\nu$"},
    {"ξ", "$\\xi$"}, {"ο", "$o$"}, {"π", "$\\pi$"}, {"ρ", "$\\rho$"}, {"ς", "$\\varsigma$"},
    {"σ", "$\\sigma$"}, {"τ", "$\\tau$"}, {"υ", "$\\upsilon$"}, {"φ", "$\\varphi$"},
    {"χ", "$\\chi$"}, {"ψ", "$\\psi$"}, {"ω", "$\\omega$"}, {"Α", "A"}, {"Β", "B"},
    {"Γ", "$\\Gamma$"}, {"Δ", "$\\Delta$"}, {"Ε", "E"}, {"Ζ", "Z"}, {"Η", "H"},
    {"Θ", "$\\Theta$"}, {"Ι", "I"}, {"Κ", "K"}, {"Λ", "$\\Lambda$"}, {"Μ", "M"}, {"Ν", "N"},
    {"Ξ", "$\\Xi$"}, {"Ο", "O"}, {"Π", "$\\Pi$"}, {"Ρ", "P"}, {"Σ", "$\\Sigma$"}, {"Τ", "T"},
    {"Υ", "Y"}, {"Φ", "$\\Phi$"}, {"Χ", "X"}, {"Ψ", "$\\Psi$"}, {"Ω", "$\\Omega$"}, {"−", "$-$"},
    {"·", "$\\cdot$"}, {"⋅", "$\\cdot$"}, {"∙", "$\\cdot$"}, {"×", "$\\times$"}, {"∗", "$\\ast$"},
    {"÷", "$\\div$"}, {"≤", "$\\le$"}, {"⩽", "$\\le$"}, {"≥", "$\\ge$"}, {"⩾", "$\\ge$"},
    {"≠", "$\\ne$"}, {"≈", "$\\approx$"}, {"≡", "$\\equiv$"}, {"±", "$\\pm$"}, {"√", "$\\surd$"},
    {"∞", "$\\infty$"}, {"∈", "$\\in$"}, {"∧", "$\\wedge$"}, {"∨", "$\\vee$"}, {"¬", "$\\neg$"},
    {"⇒", "$\\Rightarrow$"}, {"⇔", "$\\Leftrightarrow$"}, {"→", "$\\to$"},
    {"↔", "$\\leftrightarrow$"}, {"⌊", "$\\lfloor$"}, {"⌋", "$\\rfloor$"}, {"⌈", "$\\lceil$"},
    {"⌉", "$\\rceil$"}, {"∑", "$\\Sigma$"}, {"∏", "$\\Pi$"}, {"∀", "$\\forall$"},
    {"∃", "$\\exists$"}, {"′", "${}^\\prime$"}, {"ϕ", "$\\phi$"}, {"ϵ", "$\\epsilon$"},
    {"µ", "$\\mu$"}, {"°", "${}^\\circ$"}, {"½", "$\\frac12$"}, {"¼", "$\\frac14$"},
    {"¾", "$\\frac34$"}, {"∛", "${}^3\\!\\surd$"}, {"⁰", "$^{0}$"}, {"¹", "$^{1}$"},
    {"²", "$^{2}$"}, {"³", "$^{3}$"}, {"⁴", "$^{4}$"}, {"⁵", "$^{5}$"}, {"⁶", "$^{6}$"},
    {"⁷", "$^{7}$"}, {"⁸", "$^{8}$"}, {"⁹", "$^{9}$"}, {"⁻", "$^{-}$"}, {"⁺", "$^{+}$"},
    {"₀", "$_{0}$"}, {"₁", "$_{1}$"}, {"₂", "$_{2}$"}, {"₃", "$_{3}$"}, {"₄", "$_{4}$"},
    {"₅", "$_{5}$"}, {"₆", "$_{6}$"}, {"₇", "$_{7}$"}, {"₈", "$_{8}$"}, {"₉", "$_{9}$"},
    {"–", "--{}"}, {"—", "---{}"}, {"‘", "`{}"}, {"’", "'{}"}, {"“", "``{}"}, {"”", "''{}"},
    {"…", "\\dots{}"}, {"§", "\\S{}"}, {"\u00a0", "~"}, {"\u2009", "\\,"}, {"\u202f", "\\,"},
    {"Ł", "\\L{}"}, {"ł", "\\l{}"}, {"Œ", "\\OE{}"}, {"œ", "\\oe{}"}, {"ı", "\\i{}"},
    {"ș", "\\c{s}"}, {"Ș", "\\c{S}"}, {"ț", "\\c{t}"}, {"Ț", "\\c{T}"},
};
/* clang-format on */

static const char *ascii_escape(uint32_t code)
{
    switch (code) {
    case '\\': return "\\textbackslash{}";
    case '^': return "\\textasciicircum{}";
    case '~': return "\\textasciitilde{}";
    case '<': return "\\textless{}";
    case '>': return "\\textgreater{}";
    case '|': return "\\textbar{}";
    case '`': return "\\textasciigrave{}";
    case '"': return "\\texttt{\\char34}";
    /* Braces keep these from being taken as an argument of the line break before them. */
    case '[': return "{[}";
    case '*': return "{*}";
    default: return code < ' ' || code == 0x7f ? " " : NULL;
    }
}

static const char *symbol_at(const char *text, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        if (strncmp(text, symbols[i].character, length) == 0) return symbols[i].latex;
    return NULL;
}

/* The ogonek is not in LaTeX's default fonts, so a cedilla stands in unless the document has it. */
static void print_accented(char accent, char base, FILE *out)
{
    if (accent == 'k')
        fprintf(out,
                "{\\expandafter\\ifx\\csname\\encodingdefault\\string\\k\\endcsname\\relax"
                "\\c{%c}\\else\\k{%c}\\fi}",
                base, base);
    else
        fprintf(out, "\\%c{%s%c}", accent,
                (base == 'i' || base == 'j') && accent != 'c' ? "\\" : "", base);
}

/* Prints the letter at `text` if a combining accent follows it. Returns the bytes used. */
static size_t print_combined(const char *text, FILE *out)
{
    uint32_t code;
    if (!isalpha((uint8_t)*text)) return 0;
    const size_t length = text_decode_utf8(text + 1, &code);
    if (length == 0 || code < COMBINING || code - COMBINING >= strlen(combining) ||
        combining[code - COMBINING] == ' ')
        return 0;
    print_accented(combining[code - COMBINING], *text, out);
    return 1 + length;
}

static void print_beyond_ascii(const char *text, size_t length, uint32_t code, FILE *out)
{
    const bool is_extended = code >= LATIN_EXTENDED && code < LATIN_EXTENDED_END;
    const char *parts = is_extended ? accented + 2 * (code - LATIN_EXTENDED) : "  ";
    /* LaTeX reads the letters of Latin-1 itself, but for eth and thorn. */
    const bool is_latin_1 = code >= 0xc0 && code <= 0xff && !strchr("\xd0\xde\xf0\xfe", (int)code);
    if (symbol_at(text, length))
        fputs(symbol_at(text, length), out);
    else if (parts[0] != ' ')
        print_accented(parts[0], parts[1], out);
    else if (is_latin_1)
        fwrite(text, 1, length, out);
    else
        fprintf(out, "{[}U+%04X]", code);
}

/* Returns the bytes used. */
static size_t print_character(const char *text, FILE *out)
{
    uint32_t code;
    const size_t length = text_decode_utf8(text, &code);
    if (length == 0)
        fputs("{[}U+FFFD]", out);
    else if (length > 1)
        print_beyond_ascii(text, length, code, out);
    else if (ascii_escape(code))
        fputs(ascii_escape(code), out);
    else if (code == '-' && text[1] == '-')
        fputs("-{}", out);
    else
        fprintf(out, "%s%c", strchr("#$%&_{}", *text) ? "\\" : "", *text);
    return MAX(length, 1);
}

void latex_escape_part(const char *text, size_t size, FILE *out)
{
    for (const char *end = text + size; text < end;) {
        const size_t used = print_combined(text, out);
        text += used > 0 ? used : print_character(text, out);
    }
}

void latex_escape(const char *text, FILE *out)
{
    latex_escape_part(text, strlen(text), out);
}

void latex_symbol(const char *name, FILE *out)
{
    const bool has_letter = isalpha((uint8_t)*name);
    const size_t digits = has_letter ? strspn(name + 1, "0123456789") : 0;
    const char *above = name + has_letter + digits;
    if (digits > 0 && above[strspn(above, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")] == '\0')
        fprintf(out, "$%c_{%.*s}^{%s}$", *name, (int)digits, name + 1, above);
    else
        latex_escape(name, out);
}

const char *latex_character_of(const char *command, size_t letters)
{
    const short_text latex = text_format("$\\%.*s$", (int)letters, command);
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        if (strcmp(latex.text, symbols[i].latex) == 0) return symbols[i].character;
    return NULL;
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (isalpha((uint8_t)*text) && (isalnum((uint8_t)text[length]) || text[length] == '_'))
        length++;
    return length;
}

/* A lone letter is a variable, except in "s.d.", "layer's", "1e6", "P-position" and "a longer
 * period". */
static bool is_variable(const char *letter, const char *start)
{
    const char before = letter > start ? letter[-1] : ' ';
    if (strchr(".'", before) || (letter[1] == '.' && isalpha((uint8_t)letter[2]))) return false;
    if (*letter == 'e' && isdigit((uint8_t)before)) return false;
    if (letter[1] == '-' && name_length(letter + 2) > 1) return false;
    if (tolower((uint8_t)*letter) != 'a' || letter[1] != ' ' || before != ' ') return true;
    const size_t length = name_length(letter + 2);
    return length == 0 || word_is_listed(text_format("%.*s", (int)length, letter + 2).text,
                                         "mod and or implies where in has");
}

/* Each of these three prints what stands at `text`, and returns the bytes used: 0 if it is not of
 * its kind. `start` is the start of the phrase. */
static size_t print_name(const char *text, const char *start, FILE *out)
{
    const size_t length = name_length(text);
    if (length == 1 && is_variable(text, start))
        fprintf(out, "$%c$", *text);
    else if (length <= strlen("L10H") && isupper((uint8_t)*text))
        latex_symbol(text_format("%.*s", (int)length, text).text, out);
    else
        latex_escape_part(text, length, out);
    return length;
}

static size_t print_power(const char *text, FILE *out)
{
    if (*text != '^') return 0;
    const size_t length = name_length(text + 1) == 1 ? 1 : strspn(text + 1, "0123456789.");
    if (length > 0) fprintf(out, "$^{%.*s}$", (int)length, text + 1);
    return length > 0 ? 1 + length : 0;
}

static size_t print_sign(const char *text, const char *start, FILE *out)
{
    static const struct {
        const char *typed, *latex;
    } signs[] = {{"<=", "$\\le$"}, {">=", "$\\ge$"},    {"==", "$=$"},     {"!=", "$\\ne$"},
                 {"<", "$<$"},     {">", "$>$"},        {"*", "$\\cdot$"}, {"-", "$-$"},
                 {" % ", " mod "}, {"&&", "$\\wedge$"}, {"||", "$\\vee$"}};
    const bool is_hyphen =
        *text == '-' && text > start && isalpha((uint8_t)text[-1]) && name_length(text + 1) > 1;
    for (size_t i = 0; !is_hyphen && i < COUNT_OF(signs); i++) {
        const size_t length = strlen(signs[i].typed);
        if (strncmp(text, signs[i].typed, length) != 0) continue;
        fputs(signs[i].latex, out);
        return length;
    }
    return 0;
}

void latex_phrase(const char *text, FILE *out)
{
    for (const char *at = text; *at;) {
        size_t used = print_name(at, text, out);
        if (used == 0) used = print_power(at, out);
        if (used == 0) used = print_sign(at, text, out);
        at += used > 0 ? used : print_character(at, out);
    }
}
