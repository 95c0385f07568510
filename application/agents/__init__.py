"""Agent connections and builds."""
