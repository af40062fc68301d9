import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Paths, directories and the files in them. */
class FileSystemExamples {
    /** Finds all files with an extension below a directory. */
    static List<Path> findFiles(Path directory, String extension) throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.filter(Files::isRegularFile)
                .filter(path -> path.getFileName().toString().endsWith(extension))
                .toList();
        }
    }

    /** Lists the text files of a directory with their sizes and dates. */
    static void listTextFiles(Path directory) throws IOException {
        try (DirectoryStream<Path> paths = Files.newDirectoryStream(directory, "*.txt")) {
            for (Path path : paths) {
                System.out.printf("%s %d bytes, changed %s%n",
                    path.getFileName(), Files.size(path), Files.getLastModifiedTime(path));
            }
        }
    }

    /** Copies a file into a backup directory beside it. */
    static Path backUp(Path file) throws IOException {
        Path directory = file.toAbsolutePath().getParent().resolve("backup");
        Files.createDirectories(directory);
        Path target = directory.resolve(file.getFileName());
        return Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING);
    }

    /** Saves a file so that a crash never leaves it half written. */
    static void saveAtomically(Path path, String content) throws IOException {
        Path temporary = Files.createTempFile(path.toAbsolutePath().getParent(), "save", ".tmp");
        try {
            Files.writeString(temporary, content);
            Files.move(temporary, path, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    /** Deletes a directory with everything in it. */
    static void deleteRecursively(Path directory) throws IOException {
        if (!Files.exists(directory)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(directory)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    /** Returns the path of a settings file in the user's home, creating it if needed. */
    static Path settingsFile(String application) throws IOException {
        Path path = Path.of(System.getProperty("user.home"), "." + application, "settings.txt");
        if (Files.notExists(path)) {
            Files.createDirectories(path.getParent());
            Files.createFile(path);
        }
        return path;
    }

    /** Prints a directory tree with java.io.File. */
    static void printTree(File file, int depth) {
        String size = file.isFile() ? " (" + file.length() + " bytes)" : "";
        System.out.println("  ".repeat(depth) + file.getName() + size);
        File[] children = file.listFiles();
        if (children != null) {
            for (File child : children) {
                printTree(child, depth + 1);
            }
        }
    }

    /** Creates a directory with java.io.File unless it is there already. */
    static File ensureDirectory(File parent, String name) throws IOException {
        File directory = new File(parent, name);
        if (!directory.exists()) {
            directory.mkdirs();
        }
        if (!directory.isDirectory()) {
            throw new IOException("Cannot create " + directory.getAbsolutePath());
        }
        return directory;
    }

    /** Watches a directory and prints the name of each new file. */
    static void watchDirectory(Path directory) throws IOException, InterruptedException {
        try (WatchService watcher = FileSystems.getDefault().newWatchService()) {
            directory.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            WatchKey key;
            do {
                key = watcher.take();
                for (WatchEvent<?> event : key.pollEvents()) {
                    System.out.println("Created: " + event.context());
                }
            } while (key.reset());
        }
    }
}
