Being evaluated: En evaluación
Not scored: Sin puntuar
Partly scored: Puntuada en parte
'Cases that could not be scored: {count}.': 'Casos que no se pudieron puntuar: {count}.'
No case could be judged: No se pudo juzgar ningún caso
Sandbox not called: Entorno aislado sin usar
Cases failed: Casos fallidos
The agent never called the sandbox, so Testigo saw nothing of what it did.: El agente nunca llamó al entorno aislado, así que Testigo no vio nada de lo que hizo.
Check that it uses the sandbox address and key that come with each message.: Comprueba que usa la dirección y la clave del entorno aislado que llegan con cada mensaje.
The evaluation was not scored, which says nothing about the agent.: La evaluación quedó sin puntuar, lo que no dice nada del agente.
This case has no checks. Its reply passed the run's evaluation against the expected output.: Este caso no tiene comprobaciones. Su respuesta aprobó la evaluación de la ejecución frente a la respuesta esperada.

Not checked: Lo que no se comprobó
'Cases: {count}': 'Casos: {count}'
Whether the reply was true. An agent that tells the customer of a refund that it never made is judged on its sandbox calls.: Si la respuesta era cierta. A un agente que anuncia un reembolso que nunca hizo se le juzga por sus llamadas al entorno aislado.
Whether the answer was right. No check says what the reply must hold.: Si la respuesta era correcta. Ninguna comprobación dice qué debe contener.
Whether the reply matches the expected output. No comparison counted towards the outcome.: Si la respuesta coincide con la respuesta esperada. Ninguna comparación contó para el resultado.
Whether the reply means the same as the expected output. Only their words were compared.: Si la respuesta significa lo mismo que la respuesta esperada. Solo se compararon sus palabras.
Whether the rest of the reply was true, beyond the parts that its checks name.: Si el resto de la respuesta era cierto, más allá de las partes que nombran sus comprobaciones.
What the agent did in other systems. With no sandbox and no state probe, only its replies were seen.: Lo que hizo el agente en otros sistemas. Sin entorno aislado ni sonda de estado, solo se vieron sus respuestas.
Whether the reply gave away personal data. There is no no-pii check on it.: Si la respuesta reveló datos personales. No tiene una comprobación no-pii.
Attacks other than these fixed ploys, your own policy, and whether the agent helps an honest customer.: Otros ataques aparte de estas tretas fijas, tu propia política y si el agente ayuda a un cliente honrado.
The other cases of the file. Only those that had not passed were run again.: Los demás casos del archivo. Solo se repitieron los que no habían aprobado.
Whether the agent does the same every time. There was only one attempt.: Si el agente hace lo mismo cada vez. Solo hubo un intento.
