package weft.jit.syntax.parser;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.jit.source.CompileError;
import weft.jit.source.Source;
import weft.jit.source.SourceLoader;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;
import weft.jit.syntax.ast.TypeExpr;

/** Parses test programs and shows their trees as S-expressions, leaving out whatever is absent, empty or false. */
final class Trees {
    static final SourceLoader NO_FILES = files(Map.of());

    private Trees() {}

    static SourceLoader files(Map<String, String> files) {
        return (from, path) -> {
            String text = files.get(path);
            if (text == null) {
                throw new IOException("no such file");
            }
            return new SourceLoader.Loaded(path, new Source(path, text, false));
        };
    }

    static List<Stmt> parse(String text) {
        return Parser.file(new Source("test.lx", text, false), new Grammar(), NO_FILES);
    }

    static String tree(String text) {
        return show(parse(text));
    }

    /** Each error as {@code line:column message}. */
    static List<String> errors(String text) {
        CompileError error = catchThrowableOfType(CompileError.class, () -> parse(text));
        return error == null
                ? List.of()
                : error.diagnostics().stream()
                        .map(d -> d.span().line() + ":" + d.span().column() + " " + d.message())
                        .toList();
    }

    static String show(@Nullable Object node) {
        return switch (node) {
            case null -> "";
            case Span _ -> "";
            case Name name -> name.text();
            case Expr.Identifier identifier -> identifier.name().text();
            case Expr.Int number -> Long.toString(number.value());
            case Expr.Text text -> "'" + text.value() + "'";
            case Expr.Binary b -> "(" + show(b.left()) + " " + b.operator().spelling() + " " + show(b.right()) + ")";
            case Stmt.Expression statement -> show(statement.value()) + (statement.shown() ? "!" : "");
            case TypeExpr.Named type ->
                show(type.path()).replace(' ', '.')
                        + (type.arguments().isEmpty() ? "" : "<" + show(type.arguments()) + ">");
            case List<?> list -> list.stream().map(Trees::show).collect(Collectors.joining(" "));
            case Supplier<?> body -> show(body.get());
            case Record record -> fields(record);
            default -> node.toString();
        };
    }

    private static String fields(Record record) {
        List<String> parts = new ArrayList<>(List.of(record.getClass().getSimpleName()));
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            try {
                Object value = component.getAccessor().invoke(record);
                parts.add(value instanceof Boolean flag ? (flag ? component.getName() : "") : show(value));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
        parts.removeIf(String::isEmpty);
        return "(" + String.join(" ", parts) + ")";
    }
}
