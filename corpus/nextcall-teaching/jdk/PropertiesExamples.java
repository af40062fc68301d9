import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.Writer;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Properties;
import java.util.prefs.Preferences;

/** Settings in properties files and preferences. */
class PropertiesExamples {
    /** Loads a properties file and reads settings with defaults. */
    static InetSocketAddress loadServerAddress(Path path) throws IOException {
        Properties properties = new Properties();
        try (Reader reader = Files.newBufferedReader(path)) {
            properties.load(reader);
        }
        String host = properties.getProperty("host", "localhost");
        int port = Integer.parseInt(properties.getProperty("port", "8080"));
        return new InetSocketAddress(host, port);
    }

    /** Saves settings to a properties file. */
    static void saveSettings(Path path, String theme, int fontSize) throws IOException {
        Properties properties = new Properties();
        properties.setProperty("theme", theme);
        properties.setProperty("fontSize", Integer.toString(fontSize));
        try (Writer writer = Files.newBufferedWriter(path)) {
            properties.store(writer, "Editor settings");
        }
    }

    /** Prints all settings of a properties file on the class path. */
    static void printBundledSettings(String name) throws IOException {
        Properties properties = new Properties();
        try (InputStream in = PropertiesExamples.class.getClassLoader().getResourceAsStream(name)) {
            properties.load(Objects.requireNonNull(in, name));
        }
        for (String key : properties.stringPropertyNames()) {
            System.out.println(key + " = " + properties.getProperty(key));
        }
    }

    /** Remembers the best score between runs of a program. */
    static int recordHighScore(int score) {
        Preferences preferences = Preferences.userNodeForPackage(PropertiesExamples.class);
        int best = Math.max(score, preferences.getInt("highScore", 0));
        preferences.putInt("highScore", best);
        return best;
    }
}
