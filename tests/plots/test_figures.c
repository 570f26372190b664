#include "plots/gnuplot/gnuplot.h"
#include "plots/gnuplot/script.h"
#include "tests/support/support.h"

TEST(each_format_is_written)
{
    assert_run(0, "%PDF", "chomp plot bands -n 100 -o f.pdf && head -c 4 f.pdf");
    assert_run(0, "PNG", "chomp plot bands -n 100 -o f.png && head -c 4 f.png");
    assert_run(0, "median of d/a", "chomp plot bands -n 100 -o f.svg && cat f.svg");
    assert_run(0, "\n55\t0.745454545455\t0.436363636364\t0.145454545455\t\"LOW\"\t2\t24\n",
               "chomp plot bands -n 100 -o f.gp && cat f.gp");
    assert_run(2, ".pdf, .png", "chomp plot bands -n 100 -o f.jpg");
    assert_run(2, "did you mean 'bands'", "chomp plot band -n 100 -o f.pdf");
}

TEST(a_missing_or_failing_gnuplot_keeps_the_old_figure)
{
    assert_run(0, "", "mkdir fake && echo old > kept.pdf && cp \"$(command -v chomp)\" fake");
    assert_run(2, "cannot run gnuplot", "PATH=\"$PWD/fake\" chomp plot bands -n 60 -o kept.pdf");
    write_text("fake/gnuplot", "#!/bin/sh\necho no such terminal >&2\nexit 1\n");
    assert_run(2, "no such terminal",
               "chmod +x fake/gnuplot && PATH=\"$PWD/fake\" chomp plot bands -n 60 -o kept.pdf");
    write_text("fake/gnuplot", "#!/bin/sh\necho %PDF-1.5\n");
    assert_run(2, "unfinished", "PATH=\"$PWD/fake\" chomp plot bands -n 60 -o kept.pdf");
    assert_run(0, "old\nkept.pdf\nend", "cat kept.pdf; ls kept*; echo end");
}

TEST(text_stays_text)
{
    const char *const text = "<it's `echo ran` \"x\" @y\n#";
    char *script = NULL;
    size_t size;
    FILE *out = open_memstream(&script, &size);
    fputs("s = ", out);
    script_string(out, text, 9);
    fputs("\nset print '-'\nprint s\n", out);
    fclose(out);
    buffer printed = {0};
    assert_ok(gnuplot_run(script, size, &printed, &problem));
    assert_int_equal(printed.size, strlen(text) + 1);
    assert_memory_equal(printed.bytes, "<it's `echo ran` \"x\" @y #\n", printed.size);
    buffer_clear(&printed);
    free(script);
    assert_run(0, "%PDF",
               "f='<`touch ran` '\\''\"%%_.pdf'; chomp plot bands -n 60 -o \"$f\" && "
               "test ! -e ran && head -c 4 \"./$f\"");
}

#define BANDS "chomp plot bands -n 60 "

TEST(a_figure_for_latex_is_two_files_and_leaves_no_other)
{
    assert_run(0, "sub:\nf-inc.pdf\nf.tex\n\ntmp:\n%PDF",
               "mkdir sub tmp && TMPDIR=tmp " BANDS "-o sub/f.tex && ls sub tmp && "
               "head -c 4 sub/f-inc.pdf");
    assert_run(0, "{\\chompfolder f-inc.pdf}", "cat sub/f.tex");
    assert_run(0, "median of $d$/$a$", "cat sub/f.tex");
    assert_run(0, "{\\strut{}\\scalebox{", "chomp plot openings -k 3 -n 4 -o f.tex && cat f.tex");
    assert_run(0, "A P-position", "chomp plot board 2 1 -o f.tex && cat f.tex");
    assert_run(2, "LaTeX must read this name", BANDS "-o 'a%%}.tex'");
    assert_run(2, "TMPDIR", "TMPDIR=absent " BANDS "-o f.tex");
}

TEST(only_tex_labels_lets_a_label_hold_tex)
{
    assert_run(0, "\\relax{[}\\$x\\_1\\$] \\textbackslash{}input\\{it's\\} 5\\%}",
               BANDS "--title '[$x_1$] \\input{it'\\''s} 5%%' -o f.tex && cat f.tex");
    assert_run(0, "{\\strut{}$\\bar d'$}",
               BANDS "--tex-labels --ylabel '$\\bar d'\\''$' -o f.tex && cat f.tex");
    assert_run(0, "\\parbox",
               BANDS "--tex-labels --title '$a + b + c + d + a + b + c + d + a + b$' --size 2x2 "
                     "-o f.tex && cat f.tex");
    assert_run(0, "d ≤ a/S_2", BANDS "--tex-labels --title '$d \\le a/S_2$' -o f.svg && cat f.svg");
    assert_run(0, "only -o FILE.tex sets TeX", BANDS "--tex-labels --title '$d$' -o f.gp");
    assert_run(0, "--tex-labels has no effect", BANDS "--tex-labels -o f.tex");
    assert_run(2, "--xlabel: the TeX has a {", BANDS "--tex-labels --xlabel '{' -o f.tex");
    write_text("one.txt", "one: plot bands SOURCE --tex-labels --xlabel '$\\alpha$'\n");
    assert_run(0, "$\\alpha$",
               "chomp reproduce -n 60 --recipes one.txt -o out && ls out/one+figure-inc.pdf "
               "out/one.png && grep one+figure.tex out/index.html && cat out/one+figure.tex");
}

TEST(a_failure_keeps_both_files_of_a_figure_for_latex)
{
    assert_run(0, "", "mkdir cut && echo old > g.tex && echo older > g-inc.pdf");
    write_text("cut/gnuplot", "#!/bin/sh\neval \"$(head -n 1)\"\ncat > /dev/null\n"
                              "printf '%s\\n' '\\endgroup' > " LATEX_STEM ".tex\n"
                              "echo %PDF > " LATEX_STEM ".pdf\n");
    assert_run(2, "unfinished", "chmod +x cut/gnuplot; PATH=\"$PWD/cut:$PATH\" " BANDS "-o g.tex");
    assert_run(0, "old\nolder\n", "cat g.tex g-inc.pdf");
    assert_run(2, "h-inc.pdf", "echo old > h.tex && mkdir h-inc.pdf && " BANDS "-o h.tex");
    assert_run(0, "old\nh.tex\nend", "cat h.tex; ls h.tex*; echo end");
    assert_run(2, "is the input",
               "chomp solve -n 60 > i-inc.pdf && chomp plot bands i-inc.pdf -o i.tex");
    assert_run(2, "is a table", "chomp solve -n 9 -o j-inc.pdf && " BANDS "-o j.tex");
}

TEST(gnuplot_gets_a_known_environment)
{
    const char *const odd = "LANG=xx_XX.UTF-8 LC_NUMERIC=xx_XX GNUTERM=qt GNUPLOT_LIB=lib DISPLAY=";
    write_text("fake/gnuplot", "#!/bin/sh\n"
                               "echo \"<$LC_ALL $GNUTERM $HOME>\" >&2\n"
                               "echo \"<$LANG$LC_NUMERIC$GNUPLOT_LIB>\" >&2\n"
                               "exit 1\n");
    assert_run(2, "<C unknown home>\n<>",
               "%s HOME=home PATH=\"$PWD/fake\" chomp plot bands -n 60 -o f.svg", odd);
    assert_run(0, "χ²", "%s chomp plot chisq -n 30 -o f.svg && cat f.svg", odd);
}

/* U+0378 and U+50000 are not assigned, so they are in no font. */
TEST(a_character_that_no_font_has_is_replaced_with_a_warning)
{
    static const char *const places[] = {"title", "xlabel", "ylabel"};
    const char *const plot = "chomp plot bands -n 40";
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_run(0, "(U+0378)",
                   "%s --%s 'α\u0378 \U00050000.' -o lacks.png && %s --%s 'α? ?.' -o asks.png && "
                   "cmp lacks.png asks.png",
                   plot, places[i], plot, places[i]);
    assert_run(0, "(U+0378)", "%s --title '\u0378' -o lacks.pdf", plot);
    assert_run(0, "", "%s --title '\u0378' -o keeps.svg && grep '\u0378' keeps.svg", plot);
    assert_run(1, "", "%s --title 'α ≤ ²' -o has.png 2>&1 | grep font", plot);
}

RUN_TESTS(T(a_figure_for_latex_is_two_files_and_leaves_no_other),
          T(only_tex_labels_lets_a_label_hold_tex),
          T(a_failure_keeps_both_files_of_a_figure_for_latex),
          T(a_character_that_no_font_has_is_replaced_with_a_warning), T(each_format_is_written),
          T(a_missing_or_failing_gnuplot_keeps_the_old_figure), T(text_stays_text),
          T(gnuplot_gets_a_known_environment))
