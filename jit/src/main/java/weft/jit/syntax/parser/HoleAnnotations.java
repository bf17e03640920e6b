package weft.jit.syntax.parser;

import java.util.List;
import java.util.stream.Stream;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Name;
import weft.jit.syntax.ast.Stmt;

/** Puts a template's modifiers and annotations on the declaration that fills the hole after them. */
final class HoleAnnotations {
    private HoleAnnotations() {}

    static Stmt prepend(List<Annotation> more, Stmt statement) {
        return switch (statement) {
            case Stmt.Variable it ->
                new Stmt.Variable(
                        joined(more, it.annotations()),
                        it.type(),
                        it.name(),
                        it.length(),
                        it.value(),
                        it.doc(),
                        it.span());
            case Decl.Function it ->
                new Decl.Function(
                        joined(more, it.annotations()),
                        it.name(),
                        it.typeParameters(),
                        it.takesSelf(),
                        it.parameters(),
                        it.result(),
                        it.body(),
                        it.doc(),
                        it.span());
            case Decl.ClassDecl it ->
                new Decl.ClassDecl(
                        joined(more, it.annotations()),
                        it.name(),
                        it.typeParameters(),
                        it.bases(),
                        it.fields(),
                        it.methods(),
                        it.doc(),
                        it.span());
            case Decl.EnumDecl it ->
                new Decl.EnumDecl(
                        joined(more, it.annotations()),
                        it.name(),
                        it.typeParameters(),
                        it.cases(),
                        it.methods(),
                        it.doc(),
                        it.span());
            case Decl.Alias it ->
                new Decl.Alias(joined(more, it.annotations()), it.keyword(), it.name(), it.type(), it.doc(), it.span());
            case Decl.Namespace it ->
                new Decl.Namespace(joined(more, it.annotations()), it.path(), it.statements(), it.span());
            case Decl.Const _ -> throw refusal(more, "a constant");
            default -> throw refusal(more, "a statement that is not a declaration");
        };
    }

    static CompileError refusal(List<Annotation> annotations, String what) {
        Name name = annotations.getFirst().name();
        return new CompileError(name.span(), "`" + name.text() + "` does not apply to " + what);
    }

    private static List<Annotation> joined(List<Annotation> first, List<Annotation> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
