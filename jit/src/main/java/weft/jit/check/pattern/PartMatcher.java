package weft.jit.check.pattern;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.check.error.Suggestions;
import weft.jit.source.CompileError;
import weft.jit.source.Plural;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Pattern;

/** Matches what stands in a pattern's parentheses to the parts of a variant, a struct or a tuple. */
final class PartMatcher {
    private PartMatcher() {}

    /**
     * The pattern for each part, in the order of the parts. It is null for one that {@code ..} stands for.
     *
     * @param names of the parts, empty for one that has none
     */
    static List<@Nullable Pattern> arrange(String owner, List<String> names, Pattern.Parts written, Span span) {
        List<@Nullable Pattern> arranged = new ArrayList<>(Collections.nCopies(names.size(), null));
        List<Pattern.Part> given = written.given();
        boolean byName = false;
        for (int i = 0; i < given.size(); i++) {
            Pattern.Part part = given.get(i);
            Name name = part.name();
            if (name == null && byName) {
                throw new CompileError(part.pattern().span(), "this part needs a name, as one before it has one");
            }
            byName = name != null;
            int index = name == null ? i : indexOf(owner, names, name);
            if (index >= names.size()) {
                throw miscounted(owner, names, given, span, null);
            }
            if (arranged.set(index, part.pattern()) != null) {
                throw new CompileError(part.pattern().span(), "the pattern already has " + names.get(index));
            }
        }
        if (given.size() < names.size() && !written.rest()) {
            throw miscounted(
                    owner,
                    names,
                    given,
                    span,
                    given.isEmpty() ? "write " + owner + "(..)" : "`..` stands for the rest");
        }
        return arranged;
    }

    private static int indexOf(String owner, List<String> names, Name name) {
        int index = names.indexOf(name.text());
        if (index < 0) {
            List<String> known = names.stream().filter(each -> !each.isEmpty()).toList();
            throw new CompileError(
                    name.span(),
                    owner + " has no part " + name.text(),
                    known.isEmpty()
                            ? "its parts go by position"
                            : Objects.requireNonNullElse(
                                    Suggestions.nearest(name.text(), known), "it has " + String.join(", ", known)));
        }
        return index;
    }

    private static CompileError miscounted(
            String owner, List<String> names, List<Pattern.Part> given, Span span, @Nullable String help) {
        return new CompileError(
                span,
                owner + " holds " + Plural.of(names.size(), "value") + ", but the pattern has " + given.size(),
                help);
    }
}
