import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** Saving objects with Java's serialization. */
class SerializationExamples {
    record Score(String player, int points) implements Serializable {}

    /** Saves an object to a file. */
    static void saveObject(Score score, File file) throws IOException {
        try (ObjectOutputStream out = new ObjectOutputStream(new FileOutputStream(file))) {
            out.writeObject(score);
        }
    }

    /** Loads an object from a file, refusing every class but the expected one. */
    static Score loadObject(File file) throws IOException, ClassNotFoundException {
        try (InputStream stream = new FileInputStream(file);
             ObjectInputStream in = new ObjectInputStream(stream)) {
            String allowed = Score.class.getName() + ";!*";
            in.setObjectInputFilter(ObjectInputFilter.Config.createFilter(allowed));
            return (Score) in.readObject();
        }
    }

    /** Serializes an object into an array of bytes. */
    static byte[] toBytes(Serializable object) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        }
        return bytes.toByteArray();
    }
}
