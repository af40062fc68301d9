import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;

/** Byte streams, buffers and channels. */
class BinaryFileExamples {
    /** Copies a file through a buffer of bytes. */
    static void copyFile(File source, File target) throws IOException {
        try (InputStream in = new FileInputStream(source);
             OutputStream out = new FileOutputStream(target)) {
            byte[] buffer = new byte[8192];
            int length;
            while ((length = in.read(buffer)) != -1) {
                out.write(buffer, 0, length);
            }
        }
    }

    /** Writes names and scores in a compact binary form. */
    static void writeScores(Path path, Map<String, Integer> scores) throws IOException {
        try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(path)))) {
            out.writeInt(scores.size());
            for (Map.Entry<String, Integer> entry : scores.entrySet()) {
                out.writeUTF(entry.getKey());
                out.writeInt(entry.getValue());
            }
        }
    }

    /** Reads names and scores from their binary form. */
    static Map<String, Integer> readScores(Path path) throws IOException {
        Map<String, Integer> scores = new LinkedHashMap<>();
        try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(path)))) {
            int count = in.readInt();
            for (int i = 0; i < count; i++) {
                scores.put(in.readUTF(), in.readInt());
            }
        }
        return scores;
    }

    /** Reads one record of a fixed size from the middle of a file. */
    static byte[] readRecord(File file, long index, int recordSize) throws IOException {
        try (RandomAccessFile data = new RandomAccessFile(file, "r")) {
            byte[] bytes = new byte[recordSize];
            data.seek(index * recordSize);
            data.readFully(bytes);
            return bytes;
        }
    }

    /** Packs a text into bytes, with its length in front. */
    static byte[] packMessage(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        ByteBuffer buffer = ByteBuffer.allocate(Integer.BYTES + bytes.length);
        buffer.putInt(bytes.length);
        buffer.put(bytes);
        return buffer.array();
    }

    /** Counts the line feeds of a file through a channel and a buffer. */
    static long countLineFeeds(Path path) throws IOException {
        long count = 0;
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
            ByteBuffer buffer = ByteBuffer.allocate(8192);
            while (channel.read(buffer) != -1) {
                buffer.flip();
                while (buffer.hasRemaining()) {
                    if (buffer.get() == '\n') {
                        count++;
                    }
                }
                buffer.clear();
            }
        }
        return count;
    }
}
