package weft.jit.types;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.jit.abi.RuntimeClass;

/**
 * An enum. If no variant has a payload, a value is its variant's index. An {@code Option} of one plain word
 * {@linkplain #isInline lies inline}. Any other is kept in memory as a <i>box</i>: null for the {@link #nullVariant}, and
 * for any other variant an immutable object. If it has a {@link #registerForm}, it needs no box until it is stored.
 */
public final class EnumType implements DeclaredType {
    /** One of an enum's variants. {@code partNames} has the name of each part of the payload, or the empty string. */
    public record Variant(EnumType owner, String name, int index, List<Type> payload, List<String> partNames) {}

    /** Works out the variants on demand, since they may name their own enum. */
    public interface Definition {
        List<Variant> variants();
    }

    private final String declarationSymbol;
    private final String symbol;
    private final boolean hasPayloads;
    private final List<Type> arguments;
    private final Definition definition;

    /** How many of the first variants are known to have payloads. */
    private int withPayloads;

    private final Map<String, Variant> byName = new HashMap<>();

    /** How many of the first variants are in {@link #byName}. */
    private int named;

    private @Nullable RegisterForm registerForm;
    private boolean registerFormKnown;

    public EnumType(String declarationSymbol, boolean hasPayloads, List<Type> arguments, Definition definition) {
        this.declarationSymbol = declarationSymbol;
        this.symbol = Symbols.instance(declarationSymbol, arguments);
        this.hasPayloads = hasPayloads;
        this.arguments = arguments;
        this.definition = definition;
    }

    @Override
    public String declarationSymbol() {
        return declarationSymbol;
    }

    @Override
    public List<Type> arguments() {
        return arguments;
    }

    public Definition definition() {
        return definition;
    }

    public List<Variant> variants() {
        return definition.variants();
    }

    public @Nullable Variant variant(String name) {
        List<Variant> variants = variants();
        for (; named < variants.size(); named++) {
            byName.putIfAbsent(variants.get(named).name(), variants.get(named));
        }
        return byName.get(name);
    }

    /** The variant that a zero word stands for: the first with no payload. */
    public @Nullable Variant nullVariant() {
        List<Variant> variants = variants();
        while (withPayloads < variants.size()
                && !variants.get(withPayloads).payload().isEmpty()) {
            withPayloads++;
        }
        return withPayloads < variants.size() ? variants.get(withPayloads) : null;
    }

    @Override
    public String symbol() {
        return symbol;
    }

    public boolean hasPayloads() {
        return hasPayloads;
    }

    /** Null if a value in a register is the one word that it is in memory. */
    public @Nullable RegisterForm registerForm() {
        if (hasPayloads && !registerFormKnown) {
            registerForm = RegisterForm.of(this);
            registerFormKnown = true;
        }
        return registerForm;
    }

    /** It depends on the type argument alone, so a class can be laid out before the variants are known. */
    @Override
    public boolean isInline() {
        if (!isInstanceOf(RuntimeClass.OPTION)) {
            return false;
        }
        Type payload = arguments.getFirst();
        return !payload.counted() && !payload.isInline() && payload != Primitive.VOID;
    }

    @Override
    public boolean counted() {
        return hasPayloads && !isInline();
    }

    @Override
    public int size() {
        return isInline() ? 2 * WORD : WORD;
    }

    @Override
    public int alignment() {
        return WORD;
    }

    @Override
    public String toString() {
        return Symbols.display(symbol);
    }
}
