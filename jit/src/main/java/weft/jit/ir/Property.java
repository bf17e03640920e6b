package weft.jit.ir;

/** Something that a row of {@link Op} declares about its operation. */
sealed interface Property permits Effect, Trait {}
