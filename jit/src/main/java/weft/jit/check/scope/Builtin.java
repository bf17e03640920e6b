package weft.jit.check.scope;

/** The library's names that no lx declaration could stand for. Those with no documentation are its internal ones. */
public enum Builtin implements Symbol {
    PRINT("print", "fn print(values...)", "Writes the values, with spaces between, as one whole line."),
    EPRINT("eprint", "fn eprint(values...)", "Like print, but to stderr."),
    CALLP("callp", "fn callp(uptr code, arguments...) -> i64", "Calls the C function at an address."),
    EMIT("emit", "fn emit(CONSTANT)", "Puts an instruction word into the function that uses it."),
    EMIT_CALL("emit_call"),
    EMIT_JUMP("emit_jump"),
    CODE_OF("code_of"),
    CALL_CODE("call_code"),
    IS_DECLARED("is_declared"),
    SAME_TYPE("same_type"),
    IS_COUNTED("is_counted"),
    HOLDS_REFERENCES("holds_references"),
    IS_STRUCT("is_struct"),
    IS_ORDERED("is_ordered"),
    HAS_METHOD("has_method"),
    HAS_OWN_HASH("has_own_hash"),
    COMPARES_AS_WORDS("compares_as_words"),
    COMPARES_BY_PARTS("compares_by_parts"),
    PARTS_EQUAL("parts_equal"),
    HASH_PARTS("hash_parts"),
    IS_OBJECT("is_object"),
    IS_ENUM("is_enum"),
    IS_INTEGER("is_integer"),
    IS_SIGNED("is_signed"),
    SIZE_OF("size_of"),
    STRUCT_SIZE("struct_size"),
    OFFSET_OF("offset_of"),
    ABI("abi"),
    COMPILE_ERROR("compile_error"),
    WIDENED("Widened"),
    OPTION_OR_BOOL("OptionOrBool");

    public final String spelling;
    public final String signature;
    public final String doc;

    Builtin(String spelling) {
        this(spelling, "", "");
    }

    Builtin(String spelling, String signature, String doc) {
        this.spelling = spelling;
        this.signature = signature;
        this.doc = doc;
    }

    boolean isInternal() {
        return doc.isEmpty();
    }
}
