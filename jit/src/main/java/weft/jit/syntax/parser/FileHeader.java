package weft.jit.syntax.parser;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weft.jit.source.CompileError;
import weft.jit.source.Feature;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Name;

/** Parses the {@code #feature} and {@code #attribute} lines with which a file of the library may begin. */
final class FileHeader {
    private FileHeader() {}

    static boolean isAtDirective(TokenStream tokens) {
        return tokens.at("#feature") || tokens.at("#attribute");
    }

    /** Gives the source its features, and answers the attributes of all the functions in it. */
    static List<Annotation> read(TokenStream tokens) {
        List<Annotation> attributes = new ArrayList<>();
        while (isAtDirective(tokens) && tokens.source.library() && !tokens.inTemplate()) {
            boolean features = tokens.next().text().equals("#feature");
            do {
                Name name = tokens.name();
                if (features) {
                    tokens.source.enable(feature(name));
                } else {
                    attributes.add(new Annotation(name, List.of()));
                }
            } while (tokens.accept(","));
        }
        return attributes;
    }

    private static Feature feature(Name name) {
        Feature feature = Feature.spelt(name.text());
        if (feature == null) {
            throw new CompileError(
                    name.span(),
                    "unknown feature `" + name.text() + "`",
                    "the features are " + Arrays.toString(Feature.values()));
        }
        return feature;
    }

    /** The error for such a directive that {@link #read} has not taken. */
    static CompileError misplaced(TokenStream tokens) {
        String directive = "`" + tokens.peek().text() + "`";
        return tokens.source.library()
                ? new CompileError(tokens.here(), directive + " must come first in its file")
                : new CompileError(
                        tokens.here(),
                        "a program cannot use " + directive,
                        "it is for the runtime, the library and the lx of a Java module");
    }
}
