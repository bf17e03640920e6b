package weft.jit.types;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An enum. If no variant has a payload, a value is its variant's index. Otherwise it is null for the {@link
 * #nullVariant}, and for any other variant an immutable object.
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

    @Override
    public boolean counted() {
        return hasPayloads;
    }

    @Override
    public String toString() {
        return Symbols.display(symbol);
    }
}
