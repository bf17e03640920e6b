package weft.repl.session;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;
import weft.jit.Compiler;
import weft.jit.hooks.LanguageModule;
import weft.jit.source.CompileError;
import weft.jit.source.SourceLoader;
import weft.runtime.host.ChildProcesses;
import weft.stdlib.StandardLibrary;

/** Loads language modules from jars, and tells a module's fault from Weft's own. */
final class Modules {
    /** Begins the name of each jar's class loader, by which its frames are known in a stack trace. */
    private static final String LOADER = "module ";

    private Modules() {}

    static Compiler compiler(SourceLoader files, List<LanguageModule> added, boolean optimise) {
        List<LanguageModule> all = new ArrayList<>(added);
        all.addFirst(StandardLibrary.concurrency());
        return StandardLibrary.compiler(files, all, optimise);
    }

    /** Each module is tried on a compiler of its own. One that fails there is reported and left out. */
    static List<LanguageModule> load(Path directory, List<String> jars, SessionListener listener) {
        List<LanguageModule> loaded = new ArrayList<>();
        for (String jar : jars) {
            for (ServiceLoader.Provider<LanguageModule> provider : providers(directory, jar)) {
                try {
                    LanguageModule module = provider.get();
                    List<LanguageModule> trial = new ArrayList<>(loaded);
                    trial.add(module);
                    compiler(new SourceFiles(directory), trial, false);
                    loaded = trial;
                } catch (RuntimeException
                        | ServiceConfigurationError
                        | LinkageError
                        | AssertionError
                        | StackOverflowError e) {
                    Throwable cause = e instanceof ServiceConfigurationError && e.getCause() != null ? e.getCause() : e;
                    listener.notice("weft: the module " + provider.type().getName() + " is left out: " + describe(cause)
                            + "\n");
                }
            }
        }
        return loaded;
    }

    private static List<ServiceLoader.Provider<LanguageModule>> providers(Path directory, String jar) {
        try {
            Path path = directory.resolve(jar);
            new JarFile(path.toFile()).close();
            URL[] urls = {path.toUri().toURL()};
            ClassLoader loader = new URLClassLoader(LOADER + jar, urls, LanguageModule.class.getClassLoader());
            List<ServiceLoader.Provider<LanguageModule>> found =
                    ServiceLoader.load(LanguageModule.class, loader).stream().toList();
            ChildProcesses.markCloseOnExec(List.of(path));
            if (found.isEmpty()) {
                throw Failure.refused(jar + " names no module in META-INF/services/" + LanguageModule.class.getName());
            }
            return found;
        } catch (IOException e) {
            throw Failure.refused("cannot read " + jar + ": " + SourceFiles.reason(e));
        } catch (ServiceConfigurationError | LinkageError e) {
            throw Failure.refused("cannot load " + jar + ": " + describe(e));
        }
    }

    /** Names the module whose code was running when this was thrown; null if none was. */
    static @Nullable String blame(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            String loader = frame.getClassLoaderName();
            if (loader != null && loader.startsWith(LOADER)) {
                return "the " + loader + " failed in " + frame.getClassName() + ": " + describe(thrown);
            }
        }
        return null;
    }

    private static String describe(Throwable thrown) {
        if (thrown instanceof CompileError error) {
            return error.getMessage().stripTrailing();
        }
        return thrown.getClass().getSimpleName() + (thrown.getMessage() == null ? "" : ": " + thrown.getMessage());
    }
}
