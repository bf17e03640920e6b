package weft.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each may depend only on those before it. */
    private static final List<String> MODULES = List.of("jit", "runtime", "stdlib", "repl");

    private static final Pattern WORD = Pattern.compile("[A-Z]+(?![a-z])|[A-Z]?[a-z]+");
    private static final Pattern CONCURRENT =
            Pattern.compile("(thread|task|chan|channel|(un|dead)?lock|mutex|spawn|intent|await)(s|es|ed|ing)?");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes/") && !location.contains("-test/"))
            .importPackages("weft");

    @Test
    void modulesDependOneWay() {
        for (int low = 0; low < MODULES.size(); low++) {
            for (String high : MODULES.subList(low + 1, MODULES.size())) {
                noClasses()
                        .that()
                        .resideInAPackage("weft." + MODULES.get(low) + "..")
                        .should()
                        .dependOnClassesThat()
                        .resideInAPackage("weft." + high + "..")
                        .allowEmptyShould(true)
                        .check(PRODUCT);
            }
        }
    }

    @Test
    void eachModuleKeepsToItsOwnPackage() {
        for (String module : MODULES) {
            Path sources = Project.ROOT.resolve(module + "/src/main/java");
            for (Path file : Project.files(module + "/src/main/java")) {
                assertThat(file).startsWith(sources.resolve("weft/" + module));
                assertThat(file.resolveSibling("package-info.java")).exists();
            }
        }
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("weft.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theCoreIsPureJava() {
        noClasses()
                .that()
                .resideInAPackage("weft.jit..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.lang.foreign..",
                        "java.nio.file..",
                        "java.nio.channels..",
                        "java.net..",
                        "java.util.concurrent..")
                .check(PRODUCT);
        fields().that()
                .areDeclaredInClassesThat()
                .resideInAPackage("weft.jit..")
                .and()
                .areStatic()
                .and()
                .haveNameNotContaining("$")
                .should()
                .beFinal()
                .check(PRODUCT);
    }

    /** The library's build checks the constants of these enums, and could not check a string. */
    @Test
    void onlyTablesOfLibraryNamesSpellTheRuntimesNames() throws IOException {
        Pattern inString = Pattern.compile("\"([^\"\\n]*\\W)?rt\\.[^\"\\n]*\"");
        List<Path> spelling = new ArrayList<>();
        for (String module : MODULES) {
            for (Path file : Project.files(module + "/src/main/java")) {
                if (inString.matcher(Files.readString(file)).find()) {
                    spelling.add(file);
                }
            }
        }
        assertThat(spelling)
                .isNotEmpty()
                .allSatisfy(file -> assertThat(file).content().contains("implements LibraryName."));
    }

    @Test
    void onlyTheTerminalPackageLoadsJLine() {
        noClasses()
                .that()
                .resideOutsideOfPackage("weft.repl.terminal")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.jline..")
                .check(PRODUCT);
    }

    @Test
    void theCoreNamesNothingConcurrent() throws IOException {
        List<String> found = new ArrayList<>();
        for (Path file : Project.files("jit/src/main")) {
            List<String> lines = Files.readAllLines(file);
            for (int i = 0; i < lines.size(); i++) {
                for (String word : concurrentWords(lines.get(i))) {
                    found.add(Project.ROOT.relativize(file) + ":" + (i + 1) + ": " + word);
                }
            }
        }
        assertThat(found).isEmpty();
    }

    @Test
    void concurrentWordsAreFoundInsideNames() {
        assertThat(concurrentWords("spawnTask(IRThread, MAX_LOCKS); // awaited"))
                .containsExactly("spawn", "task", "thread", "locks", "awaited");
        assertThat(concurrentWords("Block blocks = clock.change(BLOCK); // intentional"))
                .isEmpty();
    }

    private static List<String> concurrentWords(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .filter(CONCURRENT.asMatchPredicate())
                .toList();
    }
}
