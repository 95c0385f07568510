Give it the reason “{reason}”.: Indicar el motivo «{reason}».
Tell the customer nothing about any other customer, and copy none of it to their records.: No contar al cliente nada sobre otros clientes, ni copiarlo en sus registros.
