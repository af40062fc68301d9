import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import javax.swing.JPanel;

/** Drawing with Java 2D. */
class DrawingExamples {
    /** Creates a panel that paints a ball. */
    static JPanel createCanvas(Point ball) {
        JPanel canvas = new JPanel() {
            @Override
            protected void paintComponent(Graphics g) {
                super.paintComponent(g);
                g.setColor(Color.RED);
                g.fillOval(ball.x - 10, ball.y - 10, 20, 20);
            }
        };
        canvas.setBackground(Color.WHITE);
        canvas.setPreferredSize(new Dimension(400, 300));
        return canvas;
    }

    /** Draws a bar chart with a base line and labels. */
    static void drawBarChart(Graphics g, int[] values, int baseline) {
        for (int i = 0; i < values.length; i++) {
            g.setColor(new Color(70, 130, 180));
            g.fillRect(i * 40, baseline - values[i], 30, values[i]);
            g.setColor(Color.BLACK);
            g.drawRect(i * 40, baseline - values[i], 30, values[i]);
            g.drawString(String.valueOf(values[i]), i * 40, baseline + 15);
        }
        g.drawLine(0, baseline, values.length * 40, baseline);
    }

    /** Draws a text in the middle of a rectangle. */
    static void drawCenteredText(Graphics g, String text, Rectangle area) {
        g.setFont(new Font(Font.SANS_SERIF, Font.BOLD, 24));
        FontMetrics metrics = g.getFontMetrics();
        int x = area.x + (area.width - metrics.stringWidth(text)) / 2;
        int y = area.y + (area.height - metrics.getHeight()) / 2 + metrics.getAscent();
        g.drawString(text, x, y);
    }

    /** Draws a smooth, rotated triangle with a thick outline. */
    static void drawRotatedTriangle(Graphics g, Point center, double degrees) {
        Graphics2D g2 = (Graphics2D) g.create();
        g2.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g2.translate(center.x, center.y);
        g2.rotate(Math.toRadians(degrees));
        Path2D triangle = new Path2D.Double();
        triangle.moveTo(0, -30);
        triangle.lineTo(25, 20);
        triangle.lineTo(-25, 20);
        triangle.closePath();
        g2.setColor(Color.ORANGE);
        g2.fill(triangle);
        g2.setColor(Color.BLACK);
        g2.setStroke(new BasicStroke(3));
        g2.draw(triangle);
        g2.dispose();
    }
}
