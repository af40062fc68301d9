import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import javax.servlet.RequestDispatcher;
import javax.servlet.ServletException;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import javax.servlet.http.HttpSession;

/** Handling web requests with servlets whose packages start with javax. */
class JavaxServletExamples {
    /** Writes a small page. */
    static void doGet(HttpServletResponse response, int visits) throws IOException {
        response.setContentType("text/html;charset=UTF-8");
        try (PrintWriter out = response.getWriter()) {
            out.println("<!doctype html><title>Visits</title>");
            out.println("<p>You are visitor number " + visits + ".</p>");
        }
    }

    /** Reads a posted form, and sends the browser on so that a reload does not post it again. */
    static void doPost(HttpServletRequest request, HttpServletResponse response, List<String> orders)
            throws IOException {
        request.setCharacterEncoding("UTF-8");
        String dish = request.getParameter("dish");
        int portions = Integer.parseInt(request.getParameter("portions"));
        orders.add(portions + " " + dish);
        response.sendRedirect(request.getContextPath() + "/orders");
    }

    /** Shows a form again, with a message about what was wrong. */
    static void showError(HttpServletRequest request, HttpServletResponse response, String message)
            throws ServletException, IOException {
        request.setAttribute("error", message);
        RequestDispatcher dispatcher = request.getRequestDispatcher("/form.jsp");
        dispatcher.forward(request, response);
    }

    /** Counts a visitor's requests in their session. */
    static int countVisit(HttpServletRequest request) {
        HttpSession session = request.getSession();
        Integer earlier = (Integer) session.getAttribute("visits");
        int visits = earlier == null ? 1 : earlier + 1;
        session.setAttribute("visits", visits);
        return visits;
    }

    /** Answers a script with JSON. */
    static void sendJson(HttpServletResponse response, String json) throws IOException {
        response.setStatus(HttpServletResponse.SC_OK);
        response.setContentType("application/json");
        response.setCharacterEncoding("UTF-8");
        response.getWriter().write(json);
    }
}
