package weft.runtime;

import java.util.List;
import weft.jit.abi.LibraryName;
import weft.jit.ir.Interruption;
import weft.runtime.link.ExportedClass;
import weft.runtime.link.ExportedConstant;
import weft.runtime.link.ExportedField;
import weft.runtime.link.ExportedFunction;
import weft.runtime.link.ExportedGlobal;

/** Every declaration of the runtime's lx that this module refers to, for the library's build to check. */
public final class RuntimeNames {
    private RuntimeNames() {}

    /** What a {@link Machine} needs. */
    public static List<LibraryName> ofMachine() {
        return LibraryName.all(
                ExportedFunction.values(),
                ExportedGlobal.values(),
                ExportedConstant.values(),
                ExportedClass.values(),
                ExportedField.values(),
                Interruption.values(),
                EventKind.values(),
                WaitReason.values(),
                TaskReports.Activity.values(),
                TaskReports.Deadlock.values());
    }

    /** What an {@link Observer} needs as well. */
    public static List<LibraryName> ofObserver() {
        return ObserverExports.all();
    }
}
