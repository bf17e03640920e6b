package weft.tests.escapes;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * A generated program.
 *
 * @param known whether the compiler can see all of its routes. If not, it may refuse a harmless one.
 * @param error what a refusal must say
 */
public record Attempt(String text, boolean known, String error) {
    private static final int MOST_ROUTES = 5;

    private static final String COMMON = """
            class Mourner<T> { Mourner<T> me; T item; fn dispose(self) { print(self.item); } }
            class Shown<T> { T item; Holder<T> into; fn to_str(self) -> str { self.into.item = self.item; return ""; } }
            fn($T) -> $T unknown_closure = same;
            Passer<$T> unknown_object = new Relay<$T>();
            """;

    /** The same seed gives the same routes, whether or not the value is let out at their end. */
    public static Attempt of(long seed, Cargo cargo, boolean letsOut) {
        RandomGenerator random = new SplittableRandom(seed * Cargo.values().length + cargo.ordinal());
        int steps = random.nextInt(1, MOST_ROUTES + 1);
        String exit = cargo.exits.get(random.nextInt(cargo.exits.size()));
        String routes = (letsOut ? exit : cargo.use).replace("$last", "v" + steps);
        boolean known = true;
        for (int step = steps - 1; step >= 0; step--) {
            Route route = Route.ALL.get(random.nextInt(Route.ALL.size()));
            routes = route.around(step, routes);
            known &= route.known();
        }
        String kept = routes.contains("kept.") ? "var kept = new Holder<$T>();\n" : "";
        kept += routes.contains("parcels.") ? "var parcels = new Holder<Parcel<$T>>();\n" : "";
        String text = Route.DECLARATIONS + COMMON + kept + cargo.text.replace("$routes", "{\n" + routes + "\n}");
        return new Attempt(text.replace("$other", cargo.other).replace("$T", cargo.type), known, cargo.error);
    }
}
