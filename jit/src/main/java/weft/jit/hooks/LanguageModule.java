package weft.jit.hooks;

/** An addition to the language. */
public interface LanguageModule {
    void teach(Hooks hooks);
}
