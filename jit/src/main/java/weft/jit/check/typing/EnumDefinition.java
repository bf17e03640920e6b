package weft.jit.check.typing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import weft.jit.check.scope.Lazy;
import weft.jit.check.scope.Scope;
import weft.jit.check.scope.Symbol;
import weft.jit.source.CompileError;
import weft.jit.syntax.ast.Decl;
import weft.jit.syntax.ast.TypeExpr;
import weft.jit.types.EnumType;
import weft.jit.types.Type;

/** The variants and methods of one instance of an enum. */
final class EnumDefinition extends TypeDefinition implements EnumType.Definition {
    final EnumType type;
    private final Lazy<List<EnumType.Variant>> variants;

    EnumDefinition(Types types, Symbol.Generic generic, Scope scope, List<Type> arguments) {
        super(generic);
        Decl.EnumDecl decl = (Decl.EnumDecl) generic.decl();
        List<Decl.Case> cases = decl.cases();
        boolean hasPayloads = false;
        for (Decl.Case each : cases) {
            hasPayloads |= !each.payload().isEmpty();
        }
        this.type = new EnumType(generic.symbol(), hasPayloads, arguments, this);
        declareMembers(type, scope, decl.annotations(), decl.methods());
        this.variants = new Lazy<>(generic.name(), () -> resolve(types, scope, cases));
    }

    private List<EnumType.Variant> resolve(Types types, Scope scope, List<Decl.Case> cases) {
        if (cases.isEmpty()) {
            throw new CompileError(generic.name().span(), "an enum needs at least one variant");
        }
        List<EnumType.Variant> all = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Decl.Case each : cases) {
            if (!names.add(each.name().text())) {
                throw new CompileError(
                        each.name().span(),
                        type + " already has a variant " + each.name().text());
            }
            List<Type> payload = new ArrayList<>();
            for (TypeExpr part : each.payload()) {
                payload.add(types.valueType(part, scope));
            }
            all.add(new EnumType.Variant(type, each.name().text(), all.size(), payload, each.partNames()));
        }
        return all;
    }

    @Override
    public List<EnumType.Variant> variants() {
        return variants.get();
    }
}
