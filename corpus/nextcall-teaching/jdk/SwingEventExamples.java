import java.awt.Point;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import javax.swing.JFrame;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.SwingWorker;
import javax.swing.Timer;
import javax.swing.WindowConstants;

/** Mouse, keyboard, timers and background work in Swing. */
class SwingEventExamples {
    /** Collects the points that the user clicks on. */
    static void trackClicks(JPanel panel, List<Point> points) {
        panel.addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                points.add(new Point(event.getX(), event.getY()));
                panel.repaint();
            }
        });
    }

    /** Moves a player with the arrow keys. */
    static void steerWithArrowKeys(JPanel panel, Point player) {
        panel.setFocusable(true);
        panel.addKeyListener(new KeyAdapter() {
            @Override
            public void keyPressed(KeyEvent event) {
                switch (event.getKeyCode()) {
                    case KeyEvent.VK_LEFT -> player.translate(-10, 0);
                    case KeyEvent.VK_RIGHT -> player.translate(10, 0);
                    default -> { }
                }
                panel.repaint();
            }
        });
        panel.requestFocusInWindow();
    }

    /** Animates a ball with a timer, about sixty times a second. */
    static Timer startAnimation(JPanel panel, Point ball) {
        Timer timer = new Timer(16, event -> {
            ball.x = ball.x < panel.getWidth() ? ball.x + 2 : 0;
            panel.repaint();
        });
        timer.start();
        return timer;
    }

    /** Loads a file in the background so that the window stays responsive. */
    static void loadInBackground(Path path, JTextArea textArea) {
        new SwingWorker<String, Void>() {
            @Override
            protected String doInBackground() throws IOException {
                return Files.readString(path);
            }

            @Override
            protected void done() {
                try {
                    textArea.setText(get());
                } catch (InterruptedException | ExecutionException e) {
                    JOptionPane.showMessageDialog(textArea, "Cannot load: " + e.getMessage());
                }
            }
        }.execute();
    }

    /** Saves the user's work when a window is closed. */
    static void saveOnClose(JFrame frame, Runnable save) {
        frame.setDefaultCloseOperation(WindowConstants.DO_NOTHING_ON_CLOSE);
        frame.addWindowListener(new WindowAdapter() {
            @Override
            public void windowClosing(WindowEvent event) {
                save.run();
                frame.dispose();
            }
        });
    }
}
