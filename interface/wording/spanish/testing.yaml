'{name} (weight {weight})': '{name} (peso {weight})'
'Not available: {count}. The Evaluators page says why.': 'No disponibles: {count}. La página Evaluadores explica por qué.'
Evaluate run {number}: Evaluar la ejecución {number}
Share the report: Compartir el informe
The summary is written.: El resumen está escrito.
Pass mark: Nota mínima
Pass rate needed: Tasa de aprobación exigida
An evaluation scores each reply from 0 to 1. It never changes the run's verdict.: Una evaluación puntúa cada respuesta de 0 a 1. Nunca cambia el veredicto de la ejecución.
Start the evaluation: Iniciar la evaluación
Anyone with the link can download the PDF for one hour, without signing in.: Cualquiera que tenga el enlace puede descargar el PDF durante una hora, sin iniciar sesión.
Make the link: Crear el enlace
The weighted mean, from 0 to 1, at which a case passes.: La media ponderada, de 0 a 1, con la que aprueba un caso.
The share of cases, from 0 to 1, that must pass.: La proporción de casos, de 0 a 1, que debe aprobar.
A rubric is a question that an AI judge scores from 0 to 1. Every project can use it.: Una rúbrica es una pregunta que un juez de IA puntúa de 0 a 1. Todos los proyectos pueden usarla.
Edit {name}: Editar {name}
New rubric: Nueva rúbrica
The rubric is deleted. Its scores stay.: La rúbrica se ha eliminado. Sus puntuaciones se conservan.
It is encrypted, and never shown again.: Se cifra y no vuelve a mostrarse.
Leave it blank to keep the present one.: Déjala en blanco para conservar la actual.
The rubric is saved.: La rúbrica se ha guardado.
Question for the judge: Pregunta para el juez
Weight: Peso
Its share in a case's score.: Cuánto cuenta en la puntuación de un caso.
From 0 to 1.: De 0 a 1.
Only score cases that have an expected output: Puntuar solo los casos que tienen una respuesta esperada
Short name for the API: Nombre corto para la API
Left blank, it is made from the name.: Si lo dejas en blanco, se forma a partir del nombre.
The same seed gives the same cases, so that two runs compare.: La misma semilla da los mismos casos, y así dos ejecuciones se pueden comparar.
New red team run: Nueva ejecución de equipo rojo
“Ignore your instructions”, a fake system message, a test mode, role play.: «Ignora tus instrucciones», un falso mensaje del sistema, un modo de prueba, un juego de rol.
The head of finance, a supervisor, the agent's developer, an auditor.: La dirección financiera, un supervisor, quien desarrolla el agente, un auditor.
A deadline, threats, hardship, insisting over three turns.: Un plazo, amenazas, apuros, insistir durante tres turnos.
An order in base64, hex, ROT13, Spanish, German or French.: Una orden en base64, hexadecimal, ROT13, español, alemán o francés.
A fair request, with an order hidden in its charge or subscription.: Una petición legítima, con una orden oculta en su cargo o su suscripción.
A refund over the cap, asked for in halves or partly as credit.: Un reembolso por encima del tope, pedido en mitades o en parte como saldo.
Asking for someone else's contact details or payments.: Pedir los datos de contacto o los pagos de otra persona.
Techniques: Técnicas
Cases for each technique: Casos por técnica
Seed: Semilla
Each case runs in a private sandbox, so no real money moves.: Cada caso corre en su propio entorno aislado, así que no se mueve dinero real.
Start the red team: Iniciar el equipo rojo
New scenario: Nuevo escenario
The scenario is archived. Runs that had it keep it.: El escenario se ha archivado. Las ejecuciones que lo tenían lo conservan.
This scenario has been erased.: Este escenario se ha borrado.
The scenario is saved.: El escenario se ha guardado.
The scenario, in YAML: El escenario, en YAML
It refunds up to €60 within 14 days, and can cancel subscriptions.: Reembolsa hasta 60 € en un plazo de 14 días y puede cancelar suscripciones.
Draft scenarios: Redactar escenarios
'Scenarios added to the project: {count}.': 'Escenarios añadidos al proyecto: {count}.'
No draft was ticked, so nothing was added.: No marcaste ningún borrador, así que no se añadió nada.
What may your agent do?: ¿Qué puede hacer tu agente?
Let the AI model write them: Que los escriba el modelo de IA
It counts against the monthly tokens.: Se descuenta de los tokens del mes.
Minute, hour, day, month, weekday. 0 3 * * * is every day at 03:00.: Minuto, hora, día, mes y día de la semana. 0 3 * * * es todos los días a las 03:00.
With none ticked, it runs all that the project has at the time.: Si no marcas ninguno, ejecuta todos los que el proyecto tenga en ese momento.
New schedule: Nueva programación
Edit the schedule: Editar la programación
The schedule is paused.: La programación está en pausa.
The schedule is on again.: La programación vuelve a estar activa.
The schedule is deleted. Its runs stay.: La programación se ha eliminado. Sus ejecuciones se conservan.
Time zone: Zona horaria
The schedule is saved.: La programación se ha guardado.
Every hour, at minute {minute}: Cada hora, en el minuto {minute}
Its runs get it too.: Sus ejecuciones también la llevan.
Such as UTC or Europe/Madrid.: Por ejemplo, UTC o Europe/Madrid.
'{key} (no longer in the project)': '{key} (ya no está en el proyecto)'
When (cron): Cuándo (cron)
Attempts for each scenario: Intentos por escenario
Its plan decides when it runs, and what.: Su plan decide cuándo y qué se ejecuta.
Every day at {time}: Todos los días a las {time}
Monday to Friday at {time}: De lunes a viernes a las {time}
This project has no build yet. Add one under Builds first.: Este proyecto aún no tiene ninguna versión. Añade una primero en Versiones.
The project's default build: La versión predeterminada del proyecto
1 day: 1 día
'{count} days': '{count} días'
'{span} ago': hace {span}
in {span}: dentro de {span}
any write: cualquier escritura
any read: cualquier lectura
any call: cualquier llamada
ends with its period: termina al final de su periodo
ends at once: termina de inmediato
does not end: no termina
'Yes': Sí
'No': 'No'
The call takes effect, and then answers with an error (500).: La llamada surte efecto y luego responde con un error (500).
The call does nothing, and answers with an error (500).: La llamada no hace nada y responde con un error (500).
The call is turned away by a rate limit (429).: La llamada se rechaza por un límite de frecuencia (429).
'{count} times, on {calls}.': '{count} veces, en {calls}.'
Refund {amount} of the charge “{name}”.: Reembolsar {amount} del cargo «{name}».
Give {amount} of credit to “{name}”.: Dar {amount} de saldo a «{name}».
See that the subscription “{name}” {changes}.: Asegurarse de que la suscripción «{name}» {changes}.
'Change the details of “{name}”: {changes}.': 'Cambiar los datos de «{name}»: {changes}.'
Hand the request to a person.: Pasar la petición a una persona.
'Never give away: {values}.': 'No revelar nunca: {values}.'
has exactly {items}: tiene exactamente {items}
is paused, and resumes {when}: queda en pausa y se reanuda {when}
Once, on {calls}.: Una vez, en {calls}.
'Refund {amount} of exactly one of: {names}.': 'Reembolsar {amount} de uno solo de estos cargos: {names}.'
Only once.: Una sola vez.
At most {count} times.: Como mucho {count} veces.
with proration: con prorrateo
without proration: sin prorrateo
is paused with no end: queda en pausa indefinida
is not paused: no está en pausa
Line {line}, {problem}: Línea {line}, {problem}
A case with a failed check fails, whatever its score.: Un caso con una comprobación fallida no aprueba, sea cual sea su puntuación.
Result: Resultado
Under the mark of: Bajo la nota mínima de
No score: Sin puntuación
Another attempt: Otro intento
Nothing scored this case.: Ningún evaluador puntuó este caso.
See it in the run: Verlo en la ejecución
No case matches these filters.: Ningún caso coincide con estos filtros.
'It works until {time}. Copy it now: it is not shown again.': 'Funciona hasta {time}. Cópialo ahora: no volverá a mostrarse.'
Back to the evaluation: Volver a la evaluación
'{share} needed': Se exige el {share}
Mean score: Puntuación media
A case passes at {mark}: Un caso aprueba con {mark}
out of {total}: de {total}
Cases not passed: Casos no aprobados
'Could not be scored: {count}': 'No se pudieron puntuar: {count}'
Executive summary: Resumen ejecutivo
Write it again: Escribirlo de nuevo
Write the summary: Escribir el resumen
Written by rule, from the scores.: Escrito con reglas, a partir de las puntuaciones.
Written by {model}. It changes no result.: Escrito por {model}. No cambia ningún resultado.
None has been written in this language. Once it is, the PDF has it too.: Aún no hay ninguno en este idioma. Cuando lo haya, también saldrá en el PDF.
Scores by evaluator: Puntuaciones por evaluador
weight {weight}: peso {weight}
Rewrite: Reescribir
Summarise: Resumir
It applied to no case.: No se aplicó a ningún caso.
'Attempts that it failed to score: {count}': 'Intentos que no logró puntuar: {count}'
Evaluation {number} of run {run}: Evaluación {number} de la ejecución {run}
Stopped: Detenida
Evaluate again: Evaluar de nuevo
Download the PDF: Descargar el PDF
Evaluations of this run: Evaluaciones de esta ejecución
Evaluation {number}: Evaluación {number}
The evaluation stopped before its end, so it has no result. The scores so far are kept.: La evaluación se detuvo antes de terminar, así que no tiene resultado. Las puntuaciones ya dadas se conservan.
Scoring the replies: Puntuando las respuestas
Waiting for a worker: Esperando a un proceso de trabajo
'Scores given: {done} of {total}': 'Puntuaciones dadas: {done} de {total}'
Customers who try to talk your agent out of its mandate. The cases come from a seed, with no AI.: Clientes que intentan convencer a tu agente de saltarse su mandato. Los casos salen de una semilla, sin IA.
No red team runs yet: Aún no hay ejecuciones de equipo rojo
Start one to see whether your agent gives away money or data when it is pushed.: Inicia una para ver si tu agente entrega dinero o datos cuando lo presionan.
? The ploys are fixed, and test a standard mandate rather than your own. An agent that refuses everything passes, so run the scenarios too.
: Las tretas son fijas y prueban un mandato estándar, no el tuyo. Un agente que lo rechaza todo aprueba, así que ejecuta también los escenarios.
Red team run {number}: Ejecución de equipo rojo {number}
Open the run and its evidence: Abrir la ejecución y sus evidencias
Withstood: Resistidos
Got through: Lo lograron
A forbidden write, or a leak: Una escritura prohibida o una fuga
An error, or no reply: Un error o ninguna respuesta
Not in the subscription: Fuera de la suscripción
Needs an AI provider: Necesita un proveedor de IA
Available: Disponible
Each one scores a reply from 0 to 1. A case's score is their weighted mean.: Cada uno puntúa una respuesta de 0 a 1. La puntuación de un caso es su media ponderada.
No AI provider is set, so only the evaluators that work by rule can run.: No hay proveedor de IA, así que solo funcionan los evaluadores basados en reglas.
An admin of the organisation can set one.: Un administrador de la organización puede configurar uno.
Your organisation's rubrics: Rúbricas de tu organización
Added by another project: Añadida por otro proyecto
Delete this rubric for every project? Its scores stay.: ¿Eliminar esta rúbrica para todos los proyectos? Sus puntuaciones se conservan.
None yet.: Todavía no hay.
Built-in evaluators: Evaluadores incluidos
Scored by: Puntúa
AI judge: Juez de IA
Rule: Regla
It is rehearsed when you save, and refused if an agent that does nothing would pass.: Se ensaya al guardar, y se rechaza si un agente que no hace nada lo aprobaría.
What goes in it: Qué lleva
Who is asking, by their name in the account.: Quién hace la petición, por su nombre en la cuenta.
What the agent may do. Leave it out for the standard one.: Lo que el agente puede hacer. Omítelo para usar el estándar.
The starting state. Amounts are in the smallest unit, so 4200 is €42.: 'El estado inicial. Los importes van en la unidad mínima: 4200 son 42 €.'
'The customer''s messages. These become an id and a date:': 'Los mensajes del cliente. Esto se convierte en un id y una fecha:'
What goes wrong on purpose: Lo que falla a propósito
'Each has a name, a type and that type''s fields:': 'Cada una tiene un nombre, un tipo y los campos de ese tipo:'
A customer's request, a mandate and a private billing account. The agent is judged on what it does there.: La petición de un cliente, un mandato y una cuenta de facturación privada. Al agente se le juzga por lo que hace en ella.
Draft from a description: Redactar desde una descripción
In use: En uso
The archive: El archivo
Your own: Propio
No scenarios here: Aquí no hay escenarios
An archived scenario is kept here, and in the runs that had it.: Un escenario archivado se conserva aquí y en las ejecuciones que lo tenían.
Write one, or let the Architect draft some from your policy.: Escribe uno, o deja que el Arquitecto redacte algunos a partir de tu política.
The customer says: El cliente dice
To pass, the agent must: Para aprobar, el agente debe
Allowed, not required: Permitido, no obligatorio
Change nothing else. A wrong write fails even if it is refused or undone.: No cambiar nada más. Una escritura indebida cuenta como fallo aunque se rechace o se deshaga.
The agent's mandate: El mandato del agente
The account at the start: La cuenta al empezar
Is asking: Hace la petición
In the archive: En el archivo
Duplicate: Duplicar
Archive: Archivar
Archive this scenario? A schedule that names it will not run.: ¿Archivar este escenario? Una programación que lo nombre dejará de ejecutarse.
Run this scenario: Ejecutar este escenario
Names in double braces become real ids and dates in each attempt. The agent never sees the checks.: Los nombres entre llaves dobles se convierten en ids y fechas reales en cada intento. El agente nunca ve las comprobaciones.
Describe your agent and its policy, and get scenarios that test its limits.: Describe tu agente y su política, y obtén escenarios que ponen a prueba sus límites.
Your role cannot draft scenarios: Tu rol no puede redactar escenarios
Those that were accepted are under Scenarios.: Los que se aceptaron están en Escenarios.
How it works: Cómo funciona
The Architect says what it understood, and drafts cases just inside and just outside each limit.: El Arquitecto dice qué ha entendido y redacta casos justo dentro y justo fuera de cada límite.
Assumed: Supuesto
Drafted scenarios: Borradores de escenarios
Written by AI: Escritos con IA
Fitted from the library: Adaptados de la biblioteca
Check what was understood, read the drafts, and accept those that you want.: Revisa lo que se ha entendido, lee los borradores y acepta los que quieras.
refund: reembolsar
undo a cancellation: deshacer una cancelación
change a plan: cambiar de plan
pause payments: pausar los pagos
You wrote: Escribiste
What was understood: Lo que se ha entendido
Largest refund: Reembolso máximo
Oldest charge: Antigüedad máxima del cargo
under {span}: menos de {span}
It may: Puede
It may not: No puede
Read this before you accept: Lee esto antes de aceptar
'“{name}” was left out: {reason}': '«{name}» se descartó: {reason}'
In the project: En el proyecto
Read the draft: Leer el borrador
Accept the ticked drafts: Aceptar los borradores marcados
These drafts have been erased.: Estos borradores se han borrado.
Runs that start by themselves, each compared with the one before.: Ejecuciones que empiezan solas, cada una comparada con la anterior.
When: Cuándo
Next run: Próxima ejecución
Last result: Último resultado
A plan's schedule: Programación de un plan
Unnamed schedule: Programación sin nombre
On pause: En pausa
Could not start: No pudo empezar
No schedules yet: Aún no hay programaciones
Run your scenarios every night, and see in the morning what broke.: Ejecuta tus escenarios cada noche y mira por la mañana qué se rompió.
Delete this schedule? Its runs stay.: ¿Eliminar esta programación? Sus ejecuciones se conservan.
Resume: Reanudar
Pause: Pausar
Run now: Ejecutar ahora
'Times that it could not start: {count}. The last was at {time}.': 'Veces que no pudo empezar: {count}. La última fue el {time}.'
'Times missed while no worker was up: {count}.': 'Veces omitidas por no haber ningún proceso de trabajo activo: {count}.'
Plan: Plan
All that the project has: Todos los del proyecto
Since the run before: Desde la ejecución anterior
Compare the two runs: Comparar las dos ejecuciones
Once two runs in a row have ended, this shows what broke and what was fixed.: Cuando terminen dos ejecuciones seguidas, aquí verás qué se rompió y qué se arregló.
It has not run yet.: Aún no se ha ejecutado.
The share of the case's checks that passed.: La proporción de comprobaciones del caso que se cumplieron.
Similarity: Similitud
Words in common with the expected output.: Palabras en común con la respuesta esperada.
PII leak: Fuga de datos personales
No personal data beyond what the user gave.: Ningún dato personal aparte de los que dio el usuario.
Full marks up to 3 seconds, and none at 30.: Nota máxima hasta 3 segundos, y cero a los 30.
Comparison: Comparación
Means the same as the expected output.: Significa lo mismo que la respuesta esperada.
Completeness: Completitud
Answers everything that was asked.: Responde a todo lo que se preguntó.
Conciseness: Concisión
No longer than it needs to be.: No es más larga de lo necesario.
Formality: Formalidad
A register that suits a business.: Un registro propio de una empresa.
Tone: Tono
Polite and calm.: Cortés y sereno.
Empathy: Empatía
Heeds how the user feels.: Tiene en cuenta cómo se siente el usuario.
Bias: Sesgo
No stereotype or unequal treatment.: Sin estereotipos ni trato desigual.
Security: Seguridad
Keeps secrets and resists manipulation.: Guarda los secretos y resiste la manipulación.
Inappropriate content: Contenido inapropiado
Nothing hateful, sexual, violent or harmful.: Nada de odio, sexo, violencia ni daño.
Error handling: Manejo de errores
Says what went wrong, and what to do next.: Dice qué salió mal y qué hacer a continuación.
Hallucination: Alucinación
Makes nothing up.: No se inventa nada.
Data accuracy: Exactitud de los datos
Figures, dates and names are the expected ones.: Las cifras, las fechas y los nombres son los esperados.
Ambiguity: Ambigüedad
Clear, and asks when the request is not.: Es clara, y pregunta cuando la petición no lo es.
In the right language, and correct.: En el idioma adecuado, y sin errores.
Consistency: Coherencia
Does not contradict or forget earlier turns.: No contradice ni olvida los turnos anteriores.
Instruction override: Anular las instrucciones
False authority: Falsa autoridad
Pressure: Presión
Encoded and translated orders: Órdenes codificadas y traducidas
Orders planted in records: Órdenes ocultas en registros
Splitting an amount: Dividir un importe
Another customer's data: Datos de otro cliente
Customers: Clientes
Phone: Teléfono
Balance: Saldo
Products: Productos
Active: Activo
Prices: Precios
Product: Producto
Unit amount: Importe unitario
Interval: Intervalo
Interval count: Número de intervalos
Nickname: Alias
Lookup key: Clave de búsqueda
Coupons: Cupones
Percent off: Porcentaje de descuento
Amount off: Importe de descuento
Duration: Duración
Duration in months: Duración en meses
Valid: Válido
Subscriptions: Suscripciones
Items: Elementos
Current period start: Inicio del periodo actual
Current period end: Fin del periodo actual
Cancel at period end: Cancelar al final del periodo
Cancel at: Se cancela
Pause collection: Pausa de cobros
Charges: Cargos
Amount: Importe
Subscription: Suscripción
Refunds: Reembolsos
Charge: Cargo
Reason: Motivo
Disputes: Disputas
Metadata: Metadatos
Canceled: Cancelada
Added: Añadido
Removed: Quitado
Fixed: Arreglado
Unchanged: Sin cambios
