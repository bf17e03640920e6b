package weft.jit.check.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.jit.check.api.Description;
import weft.jit.check.function.ExpressionChecker;
import weft.jit.check.function.FunctionContext;
import weft.jit.check.function.Meaning;
import weft.jit.check.scope.Builtin;
import weft.jit.check.scope.Lazy;
import weft.jit.check.scope.Namespace;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.check.typing.ClassDefinition;
import weft.jit.check.typing.Methods;
import weft.jit.check.typing.NumberConstants;
import weft.jit.check.typing.StructDefinition;
import weft.jit.check.typing.Types;
import weft.jit.hooks.Binding;
import weft.jit.source.Span;
import weft.jit.syntax.ast.Annotation;
import weft.jit.syntax.ast.Attribute;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.Expr;
import weft.jit.syntax.ast.Operator;
import weft.jit.syntax.ast.Stmt;
import weft.jit.tree.Term;
import weft.jit.types.ClassType;
import weft.jit.types.EnumType;
import weft.jit.types.Field;
import weft.jit.types.Global;
import weft.jit.types.StructType;
import weft.jit.types.Type;

/** Describes declarations for help and completion. */
public final class Descriptions {

    private final Methods methods;
    private final ExpressionChecker expressions;

    public Descriptions(Methods methods, ExpressionChecker expressions) {
        this.methods = methods;
        this.expressions = expressions;
    }

    public static List<Description> of(Map<String, Symbol> symbols) {
        List<Description> all = new ArrayList<>();
        symbols.forEach((name, symbol) -> {
            Description description = of(name, symbol);
            if (description != null) {
                all.add(description);
            }
        });
        return all;
    }

    private static @Nullable Description of(String name, Symbol symbol) {
        return switch (symbol) {
            case Symbol.Function function -> of(function.decl());
            case Symbol.Generic generic -> {
                String doc = generic.decl() instanceof Decl.ClassDecl decl
                        ? decl.doc()
                        : ((Decl.EnumDecl) generic.decl()).doc();
                Span span = generic.decl().span();
                Description.Kind kind = generic.isStruct() ? Description.Kind.STRUCT : Description.Kind.TYPE;
                yield new Description(name, kind, head(span), doc, span);
            }
            case Symbol.Alias(Decl.Alias decl, Scope _, Lazy<Type> _) ->
                new Description(name, Description.Kind.TYPE, head(decl.span()), decl.doc(), decl.span());
            case Symbol.Constant(Decl.Const decl, String _, Lazy<Term> _) ->
                new Description(name, Description.Kind.VARIABLE, head(decl.span()), decl.doc(), decl.span());
            case Symbol.Opcode(Decl.Opcode decl, Scope _) ->
                new Description(name, Description.Kind.FUNCTION, head(decl.span()), "", decl.span());
            case Symbol.GlobalVariable(Global global, Span span) ->
                new Description(name, Description.Kind.VARIABLE, global.type() + " " + name, "", span);
            case Symbol.ModuleBinding(Binding binding, Symbol.Constant _) ->
                new Description(name, Description.Kind.VARIABLE, binding.describe(name), "", null);
            case Namespace _ -> new Description(name, Description.Kind.TYPE, "namespace " + name, "", null);
            case Builtin builtin ->
                new Description(name, Description.Kind.FUNCTION, builtin.signature, builtin.doc, null);
            default -> null;
        };
    }

    private static Description of(Decl.Function decl) {
        if (Attribute.PROPERTY.isIn(decl.annotations()) && decl.result() != null) {
            String name = decl.name().text();
            return new Description(
                    name, Description.Kind.VARIABLE, decl.result().span().text() + " " + name, decl.doc(), decl.span());
        }
        return new Description(
                decl.name().text(), Description.Kind.FUNCTION, head(decl.span()), decl.doc(), decl.span());
    }

    /** A declaration's text up to its body, on one line and without annotations. */
    private static String head(Span span) {
        return span.text()
                .replaceFirst("(?s)[{;].*", "")
                .replaceAll("@\\w+(\\([^)]*\\))?", "")
                .replaceAll("\\s+", " ")
                .strip();
    }

    public Type typeOf(Scope scope, Expr expression) {
        FunctionContext cx = FunctionContext.ofExpression(scope, "query");
        Type type = expressions.check(cx, expression, null).type();
        cx.problems().throwIfAny();
        return type;
    }

    /** What may follow a dot after a value, a type or a namespace. */
    public List<Description> membersOf(Scope scope, Expr target) {
        return switch (expressions.meaning(FunctionContext.ofExpression(scope, "query"), target, null)) {
            case Meaning.NamespaceName(Namespace namespace) -> of(namespace.members);
            case Meaning.Value(Term term) -> membersOf(term.type(), true);
            case Meaning.TypeName(Type type) -> membersOf(type, false);
            case Meaning.GenericName(Symbol.Generic generic) -> membersOfGeneric(generic);
            default -> List.of();
        };
    }

    private List<Description> membersOfGeneric(Symbol.Generic generic) {
        List<Description> all = new ArrayList<>();
        if (generic.decl() instanceof Decl.EnumDecl decl) {
            for (Decl.Case each : decl.cases()) {
                String name = each.name().text();
                all.add(new Description(
                        name, Description.Kind.VARIABLE, generic.name().text() + "." + name, "", null));
            }
        }
        if (generic.decl() instanceof Decl.ClassDecl decl && decl.isStruct()) {
            for (Stmt.Variable field : decl.fields()) {
                if (!Annotation.has(field.annotations(), "private")) {
                    String name = field.name().text();
                    String type = Objects.requireNonNull(field.type()).span().text();
                    all.add(new Description(
                            name, Description.Kind.VARIABLE, type + " " + name, field.doc(), field.span()));
                }
            }
        }
        for (Decl.Function method : generic.methods()) {
            boolean ofValues = method.takesSelf() && generic.decl() instanceof Decl.EnumDecl;
            if (!ofValues && !Annotation.has(method.annotations(), "private")) {
                all.add(of(method));
            }
        }
        for (Decl.Function method : methods.extensionsOf(generic)) {
            if (!Annotation.has(method.annotations(), "private")) {
                all.add(of(method));
            }
        }
        return all;
    }

    private List<Description> membersOf(Type type, boolean ofValue) {
        if (!ofValue && type instanceof EnumType) {
            return membersOfGeneric(Objects.requireNonNull(Types.genericOf(type)));
        }
        List<Description> all = new ArrayList<>();
        if (!ofValue) {
            NumberConstants.of(type)
                    .forEach((name, constant) -> all.add(
                            new Description(name, Description.Kind.VARIABLE, type + "." + name, constant.doc(), null)));
        }
        for (String name : methods.publicMembers(type)) {
            Field field = type instanceof ClassType object ? object.field(name) : null;
            StructType.Part part = type instanceof StructType struct ? struct.part(name) : null;
            Symbol.Function method = methods.find(type, name);
            if (field != null) {
                Stmt.Variable decl = ClassDefinition.of(field.owner()).declarationOf(field);
                all.add(new Description(
                        name, Description.Kind.VARIABLE, field.type() + " " + name, decl.doc(), decl.span()));
            } else if (part != null) {
                Stmt.Variable decl = StructDefinition.declarationOf(part);
                all.add(new Description(
                        name,
                        Description.Kind.VARIABLE,
                        part.type() + " " + name,
                        decl == null ? "" : decl.doc(),
                        decl == null ? null : decl.span()));
            } else if (method != null && (!ofValue || (method.decl().takesSelf() && !Operator.isMethod(name)))) {
                all.add(of(method.decl()));
            }
        }
        return all;
    }
}
