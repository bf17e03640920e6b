package weft.repl.packaging;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.util.List;

/** Plain bytecode for the call sites that {@code SwitchBootstraps} and {@code ObjectMethods} would link. */
final class CallSites {
    private static final ClassDesc SWITCHES = ClassDesc.of("java.lang.runtime.SwitchBootstraps");
    private static final ClassDesc RECORDS = ClassDesc.of("java.lang.runtime.ObjectMethods");
    private static final ClassDesc OBJECTS = ClassDesc.of("java.util.Objects");

    private CallSites() {}

    /** Switches that mix types with constants, and toString, are rare enough to leave alone. */
    static boolean isKnown(InvokeDynamicInstruction site) {
        ClassDesc linker = site.bootstrapMethod().owner();
        return switch (site.name().stringValue()) {
            case "typeSwitch" ->
                linker.equals(SWITCHES)
                        && site.bootstrapArgs().stream()
                                .allMatch(label -> label instanceof ClassDesc type && !type.isPrimitive());
            case "enumSwitch" ->
                linker.equals(SWITCHES) && site.bootstrapArgs().stream().allMatch(String.class::isInstance);
            case "equals", "hashCode" -> linker.equals(RECORDS);
            default -> false;
        };
    }

    /** Writes the body of a static method of the site's type. */
    static void write(InvokeDynamicInstruction site, CodeBuilder code) {
        switch (site.name().stringValue()) {
            case "typeSwitch", "enumSwitch" ->
                writeSwitch(site.typeSymbol().parameterType(0), site.bootstrapArgs(), code);
            case "equals" -> writeEquals(site.typeSymbol().parameterType(0), components(site), code);
            default -> writeHashCode(components(site), code);
        }
    }

    /** Answers the first label that fits, from the index at which a failed guard restarts; -1 for null. */
    private static void writeSwitch(ClassDesc subject, List<ConstantDesc> labels, CodeBuilder code) {
        Label present = code.newLabel();
        code.aload(0).ifnonnull(present).iconst_m1().ireturn().labelBinding(present);
        for (int i = 0; i < labels.size(); i++) {
            Label next = code.newLabel();
            if (labels.get(i) instanceof String constant) {
                code.aload(0).getstatic(subject, constant, subject).if_acmpne(next);
            } else {
                code.aload(0).instanceOf((ClassDesc) labels.get(i)).ifeq(next);
            }
            code.iload(1).loadConstant(i).if_icmpgt(next);
            code.loadConstant(i).ireturn().labelBinding(next);
        }
        code.loadConstant(labels.size()).ireturn();
    }

    private static void writeEquals(ClassDesc record, List<Component> components, CodeBuilder code) {
        Label same = code.newLabel();
        Label different = code.newLabel();
        code.aload(0).aload(1).if_acmpeq(same).aload(1).instanceOf(record).ifeq(different);
        for (Component component : components) {
            component.read(code.aload(0));
            component.read(code.aload(1).checkcast(record));
            ClassDesc type = component.type();
            if (type.isPrimitive()) {
                code.invokestatic(wrapper(type), "compare", MethodTypeDesc.of(CD_int, type, type))
                        .ifne(different);
            } else {
                code.invokestatic(OBJECTS, "equals", MethodTypeDesc.of(CD_boolean, CD_Object, CD_Object))
                        .ifeq(different);
            }
        }
        code.labelBinding(same)
                .iconst_1()
                .ireturn()
                .labelBinding(different)
                .iconst_0()
                .ireturn();
    }

    private static void writeHashCode(List<Component> components, CodeBuilder code) {
        code.iconst_0();
        for (Component component : components) {
            component.read(code.bipush(31).imul().aload(0));
            ClassDesc type = component.type().isPrimitive() ? component.type() : CD_Object;
            code.invokestatic(type.isPrimitive() ? wrapper(type) : OBJECTS, "hashCode", MethodTypeDesc.of(CD_int, type))
                    .iadd();
        }
        code.ireturn();
    }

    /** The getters follow the record's class and its components' names. */
    private static List<Component> components(InvokeDynamicInstruction site) {
        return site.bootstrapArgs().stream()
                .skip(2)
                .map(getter -> new Component((DirectMethodHandleDesc) getter))
                .toList();
    }

    private static ClassDesc wrapper(ClassDesc primitive) {
        return MethodType.fromMethodDescriptorString("()" + primitive.descriptorString(), null)
                .wrap()
                .returnType()
                .describeConstable()
                .orElseThrow();
    }

    private record Component(DirectMethodHandleDesc getter) {
        ClassDesc type() {
            return getter.invocationType().returnType();
        }

        void read(CodeBuilder code) {
            code.getfield(getter.owner(), getter.methodName(), type());
        }
    }
}
