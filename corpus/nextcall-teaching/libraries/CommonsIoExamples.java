import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;

/** Files and streams with Apache Commons IO. */
class CommonsIoExamples {
    /** Reads a text file, replaces a word and writes it back. */
    static void replaceInFile(File file, String oldWord, String newWord) throws IOException {
        String content = FileUtils.readFileToString(file, StandardCharsets.UTF_8);
        String changed = content.replace(oldWord, newWord);
        FileUtils.writeStringToFile(file, changed, StandardCharsets.UTF_8);
    }

    /** Copies the lines of a file that are not blank into another. */
    static void dropBlankLines(File source, File target) throws IOException {
        List<String> lines = FileUtils.readLines(source, StandardCharsets.UTF_8);
        List<String> kept = lines.stream().filter(line -> !line.isBlank()).toList();
        FileUtils.writeLines(target, "UTF-8", kept);
    }

    /** Replaces a backup with a fresh copy of a directory and reports its size. */
    static String refreshBackup(File directory, File backup) throws IOException {
        FileUtils.deleteDirectory(backup);
        FileUtils.copyDirectory(directory, backup);
        return FileUtils.byteCountToDisplaySize(FileUtils.sizeOfDirectory(backup));
    }

    /** Copies the images below a directory into one folder for each extension. */
    static void sortImages(File directory, File target) throws IOException {
        for (File file : FileUtils.listFiles(directory, new String[] {"jpg", "png"}, true)) {
            File folder = new File(target, FilenameUtils.getExtension(file.getName()));
            FileUtils.copyFileToDirectory(file, folder);
            System.out.println(FilenameUtils.getBaseName(file.getName()));
        }
    }

    /** Reads what a URL points to as a string. */
    static String readUrl(URL url) throws IOException {
        try (InputStream in = url.openStream()) {
            return IOUtils.toString(in, StandardCharsets.UTF_8);
        }
    }

    /** Copies a stream into a file, creating its directory if needed. */
    static void saveStream(InputStream in, File file) throws IOException {
        try (OutputStream out = FileUtils.openOutputStream(file)) {
            IOUtils.copy(in, out);
        }
    }
}
