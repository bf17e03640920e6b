package weft.repl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.repl.Options.Action;
import weft.repl.debugging.DebugOptions;
import weft.repl.session.CompilerOptions;
import weft.repl.session.Failure;

class OptionsTest {
    @Test
    void optionsEndAtTheScript() {
        assertThat(parse("--workers=3 --max-heap 2G --simulate a.lx --help -e"))
                .isEqualTo(new Options(
                        Action.RUN,
                        "a.lx",
                        null,
                        List.of("--help", "-e"),
                        3,
                        true,
                        CompilerOptions.DEFAULT,
                        2L << 30,
                        false,
                        DebugOptions.NONE));
        assertThat(parse("-- -odd.lx").file()).isEqualTo("-odd.lx");
    }

    @Test
    void codeTakesThePlaceOfAFile() {
        assertThat(parse("-e -1 --dump-asm x"))
                .isEqualTo(new Options(
                        Action.DUMP_ASM,
                        null,
                        "-1",
                        List.of("x"),
                        0,
                        false,
                        CompilerOptions.DEFAULT,
                        0,
                        false,
                        DebugOptions.NONE));
    }

    @Test
    void nothingToRunMeansTheShell() {
        assertThat(Options.parse(List.of()).action()).isEqualTo(Action.INTERACT);
        assertThat(parse("-i a.lx"))
                .extracting(Options::action, Options::file)
                .containsExactly(Action.INTERACT, "a.lx");
    }

    @Test
    void aQueryIsAnsweredWhateverElseIsAsked() {
        assertThat(parse("--race --check -h --nonsense").action()).isEqualTo(Action.HELP);
        assertThat(parse("-i --version").action()).isEqualTo(Action.VERSION);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --workers             | --workers needs a number
            --workers 0           | needs a number from 1
            --workers 99999999999 | needs a number from 1
            --max-heap lots       | needs a size such as 512m
            --max-heap=           | needs a size such as 512m
            --max-heap 99999999t  | needs a size such as 512m
            -e                    | -e needs CODE
            -i -e 1               | -i takes a file
            --check -i a.lx       | only one of
            --seed=-1             | --seed needs a number from 0 up, not -1
            --race=yes            | unknown option --race=yes
            -e=1                  | unknown option -e=1
            --wrokers 2           | did you mean --workers?
            """)
    void mistakesAreNamed(String line, String message) {
        assertThatThrownBy(() -> parse(line)).isInstanceOf(Failure.class).hasMessageContaining(message);
    }

    private static Options parse(String line) {
        return Options.parse(List.of(line.split(" ")));
    }
}
