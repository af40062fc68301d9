import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import javax.swing.ImageIcon;

/** Reading, changing and writing images. */
class ImageExamples {
    /** Reads an image file and reports its size. */
    static BufferedImage loadImage(File file) throws IOException {
        BufferedImage image = ImageIO.read(file);
        if (image == null) {
            throw new IOException("Not a supported image: " + file);
        }
        System.out.println(image.getWidth() + " x " + image.getHeight());
        return image;
    }

    /** Scales an image to a width and saves it as a PNG file. */
    static void saveThumbnail(BufferedImage image, int width, File file) throws IOException {
        int height = Math.max(1, image.getHeight() * width / image.getWidth());
        BufferedImage thumbnail = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        Graphics2D g = thumbnail.createGraphics();
        g.setRenderingHint(
            RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        g.drawImage(image, 0, 0, width, height, null);
        g.dispose();
        ImageIO.write(thumbnail, "png", file);
    }

    /** Turns an image gray, pixel by pixel. */
    static void toGrayscale(BufferedImage image) {
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                Color color = new Color(image.getRGB(x, y), true);
                int gray = (color.getRed() + color.getGreen() + color.getBlue()) / 3;
                image.setRGB(x, y, new Color(gray, gray, gray, color.getAlpha()).getRGB());
            }
        }
    }

    /** Cuts a row of square sprites into icons. */
    static List<ImageIcon> cutSprites(BufferedImage sheet) {
        int size = sheet.getHeight();
        List<ImageIcon> icons = new ArrayList<>();
        for (int x = 0; x + size <= sheet.getWidth(); x += size) {
            icons.add(new ImageIcon(sheet.getSubimage(x, 0, size, size)));
        }
        return icons;
    }
}
