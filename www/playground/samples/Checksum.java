import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;

public class Checksum {
    static String sha256(Path file) throws Exception {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        digest.update(Files.readAllBytes(file));
        $0
    }
}
