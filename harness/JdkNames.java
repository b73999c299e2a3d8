import java.lang.reflect.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

/** Lists the usual packages' classes, with the members of the classes that its arguments name. */
public class JdkNames {
    private static final String[] PACKAGES = {
        "java.base/java/lang", "java.base/java/util", "java.base/java/util/function",
        "java.base/java/util/stream", "java.base/java/io", "java.base/java/math",
        "java.desktop/java/awt",
    };

    public static void main(String[] withMembers) throws Exception {
        Set<String> lines = new TreeSet<>();
        for (String folder : PACKAGES) {
            String prefix = folder.substring(folder.indexOf('/') + 1).replace('/', '.') + ".";
            Path path = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules", folder);
            for (Path file : Files.newDirectoryStream(path, "*.class")) {
                String name = prefix + file.getFileName().toString().replace(".class", "");
                if (name.contains("$") && !name.equals("java.util.Map$Entry")) continue;
                Class<?> type = Class.forName(name, false, null);
                if (!Modifier.isPublic(type.getModifiers())) continue;
                boolean isWanted = Arrays.asList(withMembers).contains(type.getCanonicalName());
                lines.add(type.getCanonicalName() + (isWanted ? " " + membersOf(type) : ""));
            }
        }
        lines.forEach(line -> System.out.println(line.trim()));
    }

    private static String membersOf(Class<?> type) {
        Stream<String> fields = Stream.of(type.getFields()).map(Field::getName);
        Stream<String> methods = Stream.concat(Stream.of(type.getMethods()), Stream.of(type.getDeclaredMethods()))
            .filter(each -> Modifier.isPublic(each.getModifiers()) || Modifier.isProtected(each.getModifiers()))
            .filter(each -> type == Object.class || each.getDeclaringClass() != Object.class)
            .map(each -> each.getName() + "()");
        return Stream.concat(fields, methods).distinct().sorted().collect(Collectors.joining(" "));
    }
}
